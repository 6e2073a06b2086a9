#include "algorithms/formula.hpp"

#include <algorithm>

namespace isokern::algorithms {

using Kind = Action::Kind;

Formula::Formula(const Expression& expression) : contexts_{{expression.shape}} {
  for (const NodePointer& field : expression.fields) results_.push_back(add(*field, 0));
  added_.clear();
}

std::size_t Formula::add_context(const Extents& shape, std::size_t index_step) {
  for (std::size_t i = 1; i < contexts_.size(); ++i) {
    if (contexts_[i].shape == shape && contexts_[i].index_step == index_step) return i;
  }
  contexts_.push_back({shape, index_step});
  return contexts_.size() - 1;
}

std::size_t Formula::add(const Node& node, std::size_t context) {
  if (const auto found = added_.find({&node, context}); found != added_.end()) return found->second;
  if (node.action.kind == Kind::gather) {
    const std::size_t inner = add_context(node.source_shape, add(*node.operands[1], context));
    return added_[{&node, context}] = add(*node.operands[0], inner);
  }

  Step step{.action = node.action, .context = context};
  for (const NodePointer& operand : node.operands) step.operands.push_back(add(*operand, context));
  if (node.action.kind == Kind::array || node.action.kind == Kind::index) {
    const Extents& whole = contexts_[context].shape;
    for (unsigned axis = 3 - node.shape.rank; axis < 3; ++axis)
      step.followed_axes |= node.shape[axis] == whole[axis] ? 1U << axis : 0;
    step.followed_axes &= all_axes(whole);
    if (step.followed_axes != 0 && step.followed_axes != all_axes(whole))
      contexts_[context].needs_coordinates = true;
  }
  if (node.snapshot) {
    step.source = static_cast<std::size_t>(std::ranges::find(sources_, node.snapshot, &Source::snapshot) -
                                           sources_.begin());
    if (step.source == sources_.size()) sources_.push_back({node.snapshot});
  }
  steps_.push_back(std::move(step));
  return added_[{&node, context}] = steps_.size() - 1;
}

bool Formula::is_small() const {
  constexpr unsigned largest_cost = 24;
  unsigned cost = 0;
  for (const Step& step : steps_) {
    cost += step.action.kind == Kind::call        ? step.action.function->instruction_count()
            : step.action.kind == Kind::operation ? describe(step.action.op).cost
                                                  : 1;
  }
  return cost <= largest_cost;
}

bool Formula::may_trap() const {
  return std::ranges::any_of(
      steps_, [](const Step& step) { return step.action.function && step.action.function->may_trap(); });
}

void Formula::allow_update_of(const TypedArray& target) {
  for (std::size_t i = 0; i < sources_.size(); ++i) {
    Source& source = sources_[i];
    if (!source.snapshot || !runtime::are_same(source.snapshot->array(), target.array)) continue;
    const auto reads_elsewhere = [&](const Step& step) {
      return step.action.kind == Kind::array && step.source == i &&
             (step.context != 0 || step.followed_axes != all_axes(contexts_[0].shape) ||
              step.action.element_size != target.layout.size);
    };
    if (std::ranges::none_of(steps_, reads_elsewhere)) source = {nullptr, target.array};
  }
}

void Formula::bind(Launch& launch) {
  for (Context& context : contexts_) {
    launch.fix("context");
    launch.fix(context.shape.rank);
    launch.fix(context.index_step);
    if (&context != contexts_.data()) context.last = launch.index(context.shape.size() - 1);
    if (!context.needs_coordinates) continue;
    context.height = launch.index(context.shape[1]);
    context.width = launch.index(context.shape[2]);
  }
  for (Step& step : steps_) {
    const Action& action = step.action;
    launch.fix(";");
    launch.fix(static_cast<unsigned>(action.kind) << 24 | static_cast<unsigned>(action.op) << 16 |
               static_cast<unsigned>(action.type) << 8 | step.followed_axes);
    launch.fix(step.context);
    for (const std::size_t operand : step.operands) launch.fix(operand);
    if (action.kind == Kind::constant) step.number = launch.number(action.type, action.bits);
    if (action.kind == Kind::call) launch.fix(action.function->name());
    if (action.kind == Kind::result) launch.fix(action.bits);
    if (action.kind != Kind::array) continue;
    const Source& source = sources_[step.source];
    step.array = launch.array({source.snapshot ? source.snapshot->array() : source.array,
                               {action.element_size, {{action.type, action.offset}}}});
  }
  launch.fix("gives");
  for (const std::size_t result : results_) launch.fix(result);
}

Index Formula::place_for(const Step& step, const Index& place, const Coordinates* coordinates) const {
  const Context& context = contexts_[step.context];
  if (step.followed_axes == 0) return 0;
  if (step.followed_axes == all_axes(context.shape)) return place;
  const Coordinates extents{0, *context.height, *context.width};
  const Index row = place / extents[2];
  const Coordinates found = coordinates != nullptr ? *coordinates
                            : context.shape.rank == 2
                                ? Coordinates{0, row, place % extents[2]}
                                : Coordinates{row / extents[1], row % extents[1], place % extents[2]};
  Index own = 0;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    if ((step.followed_axes >> axis & 1) != 0) own = own * extents[axis] + found[axis];
  }
  return own;
}

Tuple Formula::operator()(const Index& place, const Coordinates* coordinates) const {
  std::vector<Tuple> values(steps_.size());
  const auto own_place = [&](const Step& step) {
    if (step.context == 0) return place_for(step, place, coordinates);
    const Context& context = contexts_[step.context];
    return place_for(step, clamp(values[context.index_step][0].as<std::int64_t>(), 0, *context.last),
                     nullptr);
  };
  const auto value_of = [&](const Step& step) -> Tuple {
    const Action& action = step.action;
    Tuple operands;
    for (const std::size_t operand : step.operands) operands = joined(std::move(operands), values[operand]);
    switch (action.kind) {
      case Kind::array: return (*step.array)[own_place(step)];
      case Kind::constant: return {step.number.any()};
      case Kind::index: return {own_place(step)};
      case Kind::call: return (*action.function)(operands);
      case Kind::result: return {operands[action.bits]};
      default:
        return {action.op == ir::Op::convert ? operands[0].converted(action.type)
                                             : compute(name_of(action.op), operands)};
    }
  };
  // A GPU's compiler does not move a load above a division or a call, and would wait for memory once for
  // each. Only the first few go ahead, since each holds a register until it is used.
  constexpr std::size_t most_early_loads = 8;
  for (std::size_t i = 0, loads = 0; i < steps_.size() && loads < most_early_loads; ++i) {
    const Step& step = steps_[i];
    if (step.action.kind != Kind::array || step.context != 0) continue;
    values[i] = value_of(step);
    ++loads;
  }
  for (std::size_t i = 0; i < steps_.size(); ++i) {
    if (values[i].empty()) values[i] = value_of(steps_[i]);
  }
  Tuple element;
  for (const std::size_t result : results_) element.push_back(values[result][0]);
  return element;
}

}  // namespace isokern::algorithms

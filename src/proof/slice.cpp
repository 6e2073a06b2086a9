#include "proof/slice.hpp"

#include <algorithm>
#include <optional>
#include <utility>

namespace isokern::proof {
namespace {

using namespace ir;

bool is_followed(Type type) { return is_integer(type) || type == Type::boolean; }

bool is_place(Op op) { return (op >= Op::index && op <= Op::group_count) || op == Op::dynamic_size; }

class Slicer {
 public:
  Slicer(const Function& kernel, Slice& slice)
      : kernel_(kernel),
        slice_(slice),
        definitions_(find_definitions(kernel)),
        matters_(kernel.types.size()),
        steers_(kernel.label_count),
        depths_(kernel.label_count),
        constructs_(kernel.label_count) {}

  Region run() {
    study(kernel_.body, 0);
    while (std::exchange(changed_, false)) mark(kernel_.body);
    Region body;
    for (std::uint32_t i = 0; i < kernel_.parameters.size(); ++i) {
      const ValueId value = kernel_.parameters[i].value;
      if (matters_[value] && is_integer(kernel_.type(value))) body.push_back(reading(value, i, 0));
    }
    std::ranges::move(kept_part(kernel_.body), std::back_inserter(body));
    return body;
  }

 private:
  struct Contents {
    unsigned outermost_target;  // a depth
    bool fails = false, loops = false;

    void add(const Contents& more) {
      *this = {std::min(outermost_target, more.outermost_target), fails || more.fails, loops || more.loops};
    }
  };

  Contents study(const Region& region, unsigned depth) {
    Contents all{depth};
    for (const Instruction& instruction : region) {
      const Label label = instruction.label;
      Contents own{is_jump(instruction.op) ? depths_[label] : depth + 1, is_failure(instruction.op),
                   instruction.op == Op::loop};
      if (is_construct(instruction.op)) {
        constructs_[label] = &instruction;
        depths_[label] = depth + 1;
        for (const Region& inner : instruction.regions) own.add(study(inner, depth + 1));
        steers_[label] = own.fails || own.outermost_target <= depth;
        slice_.may_vanish[label] = own.loops && own.outermost_target > depth;
      }
      all.add(own);
    }
    return all;
  }

  bool is_kept(const Instruction& instruction) const {
    return is_jump(instruction.op) || is_failure(instruction.op) ||
           (is_construct(instruction.op) && steers_[instruction.label]) ||
           std::ranges::any_of(instruction.results, [&](ValueId result) { return matters_[result]; });
  }

  bool is_computed(const Instruction& instruction) const {
    const Op op = instruction.op;
    return (is_arithmetic(op) || op == Op::constant || op == Op::select || op == Op::convert ||
            op == Op::bitcast) &&
           std::ranges::all_of(instruction.operands, [&](ValueId v) { return is_followed(kernel_.type(v)); });
  }

  // Whether the truth of its result says something of the truth of its operands.
  bool passes_on_truth(const Instruction& instruction) const {
    const Op op = instruction.op;
    if (op != Op::eq && op != Op::ne)
      return (op >= Op::bit_and && op <= Op::bit_xor) || op == Op::select || op == Op::convert ||
             op == Op::bitcast;
    return std::ranges::any_of(instruction.operands, [&](ValueId v) {
      return definitions_[v] != nullptr && definitions_[v]->op == Op::constant;
    });
  }

  void need(ValueId value, bool as_flag) {
    if (matters_[value] && (!as_flag || slice_.is_flag[value])) return;
    matters_[value] = changed_ = true;
    if (as_flag) slice_.is_flag[value] = true;
  }

  void need_for(const Values& receivers, const Values& given) {
    for (std::size_t i = 0; i < receivers.size(); ++i) {
      if (matters_[receivers[i]]) need(given[i], slice_.is_flag[receivers[i]]);
    }
  }

  const Values& receivers_of(const Instruction& jump) const {
    const Instruction* target = constructs_[jump.label];
    return target == nullptr ? jump.operands : jump.op == Op::break_ ? target->results : target->parameters;
  }

  void mark(const Region& region) {
    for (std::size_t i = region.size(); i-- > 0;) {
      const Instruction& instruction = region[i];
      if (!is_kept(instruction)) continue;
      for (const Region& inner : instruction.regions) mark(inner);
      if (instruction.op == Op::if_) need(instruction.operands[0], true);
      if (instruction.op == Op::loop) need_for(instruction.parameters, instruction.operands);
      if (is_jump(instruction.op)) need_for(receivers_of(instruction), instruction.operands);
      if (!is_computed(instruction)) continue;
      for (const ValueId operand : instruction.operands)
        need(operand, slice_.is_flag[instruction.result()] && passes_on_truth(instruction));
    }
  }

  std::uint64_t number_of(const Input& input) {
    const auto index =
        static_cast<std::size_t>(std::ranges::find(slice_.inputs, input) - slice_.inputs.begin());
    if (index == slice_.inputs.size()) slice_.inputs.push_back(input);
    return index;
  }

  Instruction reading(ValueId value, std::uint32_t argument, std::uint32_t offset) {
    const Input input{Input::Source::argument, argument, offset, size_of(kernel_.type(value))};
    return {.op = Op::read, .immediates = {number_of(input)}, .results = {value}};
  }

  // If it is a load from a known place in a struct that was passed by value.
  std::optional<Instruction> reading_of_member(const Instruction& load) {
    ValueId pointer = load.operands[0];
    if (kernel_.type(pointer) != Type::parameter_pointer) return std::nullopt;
    std::uint64_t offset = 0;
    for (; definitions_[pointer] != nullptr; pointer = definitions_[pointer]->operands[0]) {
      const Instruction& step = *definitions_[pointer];
      const Instruction* count = step.op == Op::offset ? definitions_[step.operands[1]] : nullptr;
      if (count == nullptr || count->op != Op::constant) return std::nullopt;
      offset += count->immediates[0] * step.immediates[0];
    }
    const auto parameter = std::ranges::find(kernel_.parameters, pointer, &Parameter::value);
    if (parameter == kernel_.parameters.end() || offset > parameter->size ||
        size_of(kernel_.type(load.result())) > parameter->size - offset)
      return std::nullopt;
    return reading(load.result(), static_cast<std::uint32_t>(parameter - kernel_.parameters.begin()),
                   static_cast<std::uint32_t>(offset));
  }

  Immediates inputs_of_place(const Instruction& place) {
    using enum Input::Source;
    const auto axis = static_cast<std::uint32_t>(place.immediates[0]);
    switch (place.op) {
      case Op::dynamic_size: return {number_of({shared_bytes})};
      case Op::index:
      case Op::grid_size: return {number_of({grid_size, axis})};
      case Op::local_index:
      case Op::group_size: return {number_of({group_size, axis})};
      default: return {number_of({grid_size, axis}), number_of({group_size, axis})};
    }
  }

  Values that_matter(const Values& values, const Values& receivers) const {
    Values kept;
    for (std::size_t i = 0; i < receivers.size(); ++i) {
      if (matters_[receivers[i]]) kept.push_back(values[i]);
    }
    return kept;
  }

  Region kept_part(const Region& region) {
    Region part;
    for (const Instruction& original : region) {
      if (!is_kept(original)) continue;
      Instruction copy{.op = original.op,
                       .label = original.label,
                       .immediates = is_place(original.op) ? inputs_of_place(original) : original.immediates,
                       .operands = original.operands,
                       .results = that_matter(original.results, original.results),
                       .parameters = that_matter(original.parameters, original.parameters)};
      for (const Region& inner : original.regions) copy.regions.push_back(kept_part(inner));
      if (copy.op == Op::loop) copy.operands = that_matter(original.operands, original.parameters);
      if (is_jump(copy.op)) copy.operands = that_matter(original.operands, receivers_of(original));
      if (copy.op == Op::load) {
        if (auto member = reading_of_member(original)) part.push_back(std::move(*member));
      } else if (is_computed(copy) || is_place(copy.op) || is_failure(copy.op) ||
                 kind_of(copy.op) >= Kind::construct) {
        part.push_back(std::move(copy));
      }
    }
    return part;
  }

  const Function& kernel_;
  Slice& slice_;
  std::vector<const Instruction*> definitions_;
  std::vector<bool> matters_, steers_;
  std::vector<unsigned> depths_;
  std::vector<const Instruction*> constructs_;
  bool changed_ = true;
};

}  // namespace

Slice::Slice(Function kernel)
    : code(std::move(kernel)), is_flag(code.types.size()), may_vanish(code.label_count) {
  code.body = Slicer(code, *this).run();
}

}  // namespace isokern::proof

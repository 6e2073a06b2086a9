#include <algorithm>

#include "passes/masker.hpp"
#include "passes/passes.hpp"
#include "passes/spine.hpp"

namespace isokern::passes {
namespace {

bool has_no_effect(Op op) { return is_pure(op) || kind_of(op) == Kind::unique; }

// A return after the last group operation concerns no other item. As a break, it stays out of the spine.
void enclose_tail(Function& kernel, const Spine& spine) {
  Region& body = kernel.body;
  const auto tail = std::find_if(body.rbegin(), body.rend(), [&](const Instruction& i) {
                      return spine.has_group_operation(i);
                    }).base();
  Instruction block{.op = Op::block, .label = kernel.add_label()};
  block.regions.emplace_back(std::make_move_iterator(tail), std::make_move_iterator(body.end()));
  for_each_instruction(block.regions[0], [&](Instruction& jump) {
    if (is_jump(jump.op) && jump.label == function_label) jump.label = block.label;
  });
  body.erase(tail, body.end());
  body.push_back(std::move(block));
  body.push_back({.op = Op::break_, .label = function_label});
}

template <class Visit>
void for_each_in_spine_regions(const Region& region, const Spine& spine, Visit&& visit) {
  for (const Instruction& instruction : region) {
    visit(instruction);
    if (!spine.contains(instruction)) continue;
    for (const Region& inner : instruction.regions) for_each_in_spine_regions(inner, spine, visit);
  }
}

// Between group operations, what has effects goes under one `if (active)`.
class GroupMasker final : public Masker {
 public:
  GroupMasker(Function& kernel, const Spine& spine, Divergence facts)
      : Masker(kernel, std::move(facts)), spine_(spine), has_loops_(has_loops(kernel.body)) {}

 private:
  ValueId initial_mask() override { return out_.constant(Type::boolean, 1); }

  ValueId any(ValueId mask) override {
    return out_.emit(Op::ne, {out_.emit(Op::barrier_count, Type::u32, {mask}), out_.constant(Type::u32, 0)});
  }

  // Asking costs a barrier. But a loop that no item would have entered might never end.
  bool is_cheap(const Region& arm) const override { return !has_loops(arm); }
  bool can_go_on_without_lanes() const override { return !has_loops_; }

  bool has_loops(const Region& region) const {
    bool loops = false;
    for_each_in_spine_regions(region, spine_, [&](const Instruction& i) {
      loops = loops || (i.op == Op::loop && spine_.contains(i));
    });
    return loops;
  }

  bool take(Instruction& instruction) override {
    if (!spine_.contains(instruction)) {
      hold(instruction);
      return true;
    }
    write_held();
    for (ValueId& operand : instruction.operands) operand = out_.current(operand);
    if (!spine_.is_group_operation(instruction.op)) return false;
    if (instruction.op == Op::barrier_count || instruction.op == Op::ballot) {
      instruction.operands.back() = out_.emit(Op::bit_and, {instruction.operands.back(), active()});
    }
    out_.append(std::move(instruction));
    return true;
  }

  void hold(Instruction& instruction) {
    is_held_.resize(kernel_.types.size());
    if (has_no_effect(instruction.op) &&
        std::ranges::none_of(instruction.operands, [&](ValueId v) { return is_held_[v]; })) {
      return out_.append(std::move(instruction));
    }
    for (Region& region : instruction.regions) {
      for_each_instruction(region, [&](Instruction& inner) {
        for (ValueId& operand : inner.operands) operand = out_.current(operand);
      });
    }
    for (const ValueId result : instruction.results) is_held_[result] = true;
    held_.push_back(std::move(instruction));
  }

  void write_held() {
    if (held_.empty()) return;
    Instruction guard{.op = Op::if_, .label = kernel_.add_label(), .operands = {active()}};
    Values made, zeros;
    for (const Instruction& instruction : held_) made.append(instruction.results);
    for (const ValueId value : made) {
      zeros.push_back(out_.constant(out_.type(value), 0));
      guard.results.push_back(kernel_.add_value(out_.type(value)));
      out_.replace(value, guard.results.back());
    }
    held_.push_back({.op = Op::break_, .label = guard.label, .operands = made});
    guard.regions.push_back(std::exchange(held_, {}));
    guard.regions.push_back(out_.collect([&] { out_.jump(Op::break_, guard.label, zeros); }));
    out_.append(std::move(guard));
  }

  const Spine& spine_;
  const bool has_loops_;
  Region held_;
  std::vector<bool> is_held_;
};

}  // namespace

void make_groups_uniform(Function& kernel, bool warps) {
  enclose_tail(kernel, Spine(kernel, warps));
  merge_returns(kernel, warps);
  const Spine spine(kernel, warps);
  const auto differs_in_group = [is_source = sources_within_group(kernel)](const Instruction& instruction) {
    return is_source(instruction) || instruction.op == Op::index || instruction.op == Op::local;
  };
  const Divergence divergence(kernel, differs_in_group);
  bool parts = false;
  std::vector<bool> guarded(kernel.types.size());
  for_each_in_spine_regions(kernel.body, spine, [&](const Instruction& instruction) {
    if (spine.contains(instruction)) {
      parts = parts || (is_construct(instruction.op) && divergence.exits[instruction.label].masked);
    } else if (!has_no_effect(instruction.op)) {
      for (const ValueId result : instruction.results) guarded[result] = true;
    }
  });
  if (!parts) return;

  // An item that is off does not get what a guarded instruction gives, so none of that is uniform.
  const auto is_source = [&](const Instruction& i) {
    return differs_in_group(i) || (!i.results.empty() && guarded[i.result()]);
  };
  GroupMasker(kernel, spine, Divergence(kernel, is_source)).run();
}

}  // namespace isokern::passes

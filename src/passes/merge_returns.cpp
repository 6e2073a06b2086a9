#include <algorithm>
#include <map>
#include <set>
#include <span>

#include "passes/passes.hpp"
#include "passes/spine.hpp"
#include "passes/writer.hpp"

namespace isokern::passes {
namespace {

// Where the jumps in a construct go, apart from those that stay inside it.
std::set<Label> targets_outside(const Instruction& instruction) {
  std::set<Label> targets;
  if (is_jump(instruction.op)) targets.insert(instruction.label);
  for (const Region& region : instruction.regions) {
    for (const Instruction& inner : region) targets.merge(targets_outside(inner));
  }
  if (is_construct(instruction.op)) targets.erase(instruction.label);
  return targets;
}

// Nothing is gained by enclosing `if (c) return`.
bool is_lone_return(std::span<const Instruction> run) {
  return run.size() == 1 && run[0].op == Op::if_ &&
         std::ranges::all_of(run[0].regions, [](const Region& arm) {
           return std::ranges::none_of(arm, [](const Instruction& inner) { return is_construct(inner.op); });
         });
}

class Merger {
 public:
  Merger(Function& kernel, const Spine& spine) : kernel_(kernel), spine_(spine), out_(kernel) {}

  void merge_in(Region& region) {
    region = out_.collect([&] {
      for (auto next = region.begin(); next != region.end();) {
        if (const std::span run = run_from({next, region.end()}); !run.empty() && !is_lone_return(run)) {
          enclose(run);
          next += std::ssize(run);
          continue;
        }
        if (spine_.contains(*next)) {
          for (Region& inner : next->regions) merge_in(inner);
        }
        out_.append(std::move(*next++));
      }
    });
  }

 private:
  // From a construct that may return to the last such, with no group operation or other jump between them.
  std::span<Instruction> run_from(std::span<Instruction> rest) const {
    std::size_t size = 0;
    for (std::size_t i = 0; i < rest.size() && !is_jump(rest[i].op) && !spine_.has_group_operation(rest[i]);
         ++i) {
      std::set<Label> targets = targets_outside(rest[i]);
      const bool returns = targets.erase(function_label) != 0;
      if (!targets.empty() || (i == 0 && !returns)) break;
      if (returns) size = i + 1;
    }
    return rest.first(size);
  }

  void enclose(std::span<Instruction> run) {
    Instruction block{
        .op = Op::block, .label = kernel_.add_label(), .results = {kernel_.add_value(Type::boolean)}};
    Region& body = block.regions.emplace_back();
    Values passed{out_.constant(Type::boolean, 0)}, returned{out_.constant(Type::boolean, 1)};
    // The block's results take over the names, so that later uses stay as they are.
    std::map<ValueId, ValueId> inner_names;
    for (Instruction& instruction : run) {
      // What needs nothing from the block stays outside, where it is still seen to be uniform.
      if (kind_of(instruction.op) <= Kind::unique &&
          std::ranges::none_of(instruction.operands, [&](ValueId v) { return inner_names.contains(v); })) {
        out_.append(std::move(instruction));
        continue;
      }
      for (ValueId& result : instruction.results) {
        block.results.push_back(result);
        returned.push_back(out_.constant(kernel_.type(result), 0));
        passed.push_back(inner_names[result] = kernel_.add_value(kernel_.type(result)));
        result = passed.back();
      }
      body.push_back(std::move(instruction));
    }
    for_each_instruction(body, [&](Instruction& inner) {
      for (ValueId& operand : inner.operands) {
        if (inner_names.contains(operand)) operand = inner_names[operand];
      }
      if (inner.op != Op::break_ || inner.label != function_label) return;
      inner.label = block.label;
      inner.operands = returned;
    });
    body.push_back({.op = Op::break_, .label = block.label, .operands = passed});
    const ValueId has_returned = block.results[0];
    out_.append(std::move(block));
    out_.when(has_returned, [&] { out_.jump(Op::break_, function_label); });
  }

  Function& kernel_;
  const Spine& spine_;
  Writer out_;
};

}  // namespace

void merge_returns(Function& kernel, bool warps) {
  const Spine spine(kernel, warps);
  Merger(kernel, spine).merge_in(kernel.body);
}

}  // namespace isokern::passes

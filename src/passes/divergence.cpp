#include "passes/divergence.hpp"

#include <algorithm>

namespace isokern::passes {
namespace {

using namespace ir;

bool sums_up_lanes(Op op) {
  return op == Op::any || op == Op::first_lane || op == Op::count_lanes || op == Op::barrier_count;
}

bool makes_lanes(Op op) {
  return op == Op::lane || op == Op::vector_load || op == Op::masked_load || op == Op::permute ||
         op == Op::warp_bits;
}

// Everything starts uniform, and facts only ever become true, so repeating the walk reaches a fixed point.
class Propagator {
 public:
  Propagator(const Function& kernel, Divergence& facts)
      : facts_(facts), constructs_(kernel.label_count), open_{facts.exits.data()} {
    do {
      changed_ = false;
      visit(kernel.body);
    } while (changed_);
  }

 private:
  // Fact is bool& or a reference into a vector<bool>.
  template <class Fact>
  void learn(Fact&& fact, bool holds) {
    if (!holds || fact) return;
    fact = changed_ = true;
  }

  void pass(const Values& from, const Values& to, bool at_different_times) {
    for (std::size_t i = 0; i < to.size(); ++i)
      learn(facts_.varying[to[i]], at_different_times || facts_.varying[from[i]]);
  }

  void visit(const Region& region) {
    for (const Instruction& instruction : region) {
      if (is_construct(instruction.op)) {
        visit_construct(instruction);
      } else if (is_jump(instruction.op)) {
        visit_jump(instruction);
      } else if (!sums_up_lanes(instruction.op)) {
        const bool varies =

            std::ranges::any_of(instruction.operands, [&](ValueId v) { return facts_.varying[v]; });
        for (const ValueId result : instruction.results) learn(facts_.varying[result], varies);
      }
    }
  }

  void visit_construct(const Instruction& construct) {
    const std::size_t depth = open_.size();
    constructs_[construct.label] = &construct;
    open_.push_back(&facts_.exits[construct.label]);
    if (construct.op == Op::if_) learn(open_.back()->masked, facts_.varying[construct.operands[0]]);
    if (construct.op == Op::loop) open_.push_back(&facts_.repeats[construct.label]);
    pass(construct.operands, construct.parameters, false);
    for (const Region& region : construct.regions) visit(region);
    open_.resize(depth);
  }

  void visit_jump(const Instruction& jump) {
    JumpTarget& target = (jump.op == Op::break_ ? facts_.exits : facts_.repeats)[jump.label];
    const auto crossed = std::find(open_.rbegin(), open_.rend(), &target).base();
    learn(target.masked,
          std::any_of(crossed, open_.end(), [](const JumpTarget* inner) { return inner->masked; }));
    std::for_each(crossed, open_.end(), [&](JumpTarget* inner) { learn(inner->leaky, target.masked); });
    if (const Instruction* construct = constructs_[jump.label]) {
      pass(jump.operands, jump.op == Op::break_ ? construct->results : construct->parameters, target.masked);
    }
  }

  Divergence& facts_;
  std::vector<const Instruction*> constructs_;
  std::vector<JumpTarget*> open_;
  bool changed_ = false;
};

}  // namespace

Divergence::Divergence(const Function& kernel, const Sources& is_source)
    : varying(kernel.types.size()), exits(kernel.label_count), repeats(kernel.label_count) {
  for_each_instruction(kernel.body, [&](const Instruction& instruction) {
    if (!makes_lanes(instruction.op) && !is_masked_atomic(kernel, instruction) &&
        !(is_source && is_source(instruction)))
      return;
    for (const ValueId result : instruction.results) varying[result] = true;
  });
  const Propagator propagated(kernel, *this);
}

}  // namespace isokern::passes

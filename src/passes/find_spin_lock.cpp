#include <algorithm>
#include <set>

#include "passes/divergence.hpp"
#include "passes/passes.hpp"

namespace isokern::passes {
namespace {

bool can_acquire(const Instruction& instruction) {
  return instruction.op == Op::atomic_cas || instruction.op == Op::atomic_exchange ||
         instruction.op == Op::atomic_load;
}

// Looks for a loop that ends when an atomic operation says so, and then a write to that same address.
class LockFinder {
 public:
  explicit LockFinder(const Function& kernel)
      : divergence_(kernel, can_acquire), definitions_(find_definitions(kernel)) {}

  // The loops around an instruction, innermost first.
  struct Nest {
    const Instruction* loop = nullptr;
    const Nest* outer = nullptr;
  };

  const Instruction* search(const Region& region, const Nest& nest) {
    for (const Instruction& instruction : region) {
      if (const Instruction* found = visit(instruction, nest)) return found;
    }
    return nullptr;
  }

 private:
  struct Spin {
    const Instruction* loop;
    ValueId address;
    bool retries_one_place;  // it swaps there again and again, so it is no search for a free slot
  };

  bool waits(const Instruction* loop) const {
    return loop != nullptr && (divergence_.exits[loop->label].masked || divergence_.exits[loop->label].leaky);
  }

  ValueId bits_behind(ValueId value) const {
    while (definitions_[value] != nullptr &&
           (definitions_[value]->op == Op::convert || definitions_[value]->op == Op::bitcast))
      value = definitions_[value]->operands[0];
    return value;
  }

  // Whether the branch tests that the swap succeeded, and takes this arm if it did not.
  bool needs_failure(const Instruction& branch, std::size_t arm, const Instruction& swap) const {
    const Instruction* test = branch.op == Op::if_ ? definitions_[branch.operands[0]] : nullptr;
    return test != nullptr && test->op == (arm == 0 ? Op::ne : Op::eq) &&
           std::set{bits_behind(test->operands[0]), bits_behind(test->operands[1])} ==
               std::set{swap.result(), bits_behind(swap.operands[1])};
  }

  // Adds the jumps that an item can take in a round in which its swap succeeds.
  void add_jumps(const Region& region, const Instruction& swap, std::set<std::pair<Op, Label>>& jumps) const {
    for (const Instruction& instruction : region) {
      if (is_jump(instruction.op)) jumps.emplace(instruction.op, instruction.label);
      for (std::size_t arm = 0; arm < instruction.regions.size(); ++arm) {
        if (!needs_failure(instruction, arm, swap)) add_jumps(instruction.regions[arm], swap, jumps);
      }
      if (is_construct(instruction.op) && !jumps.contains({Op::break_, instruction.label})) return;
    }
  }

  // A loop that expects what it last saw, and ends when that is so, is an update: each round lets an item
  // out.
  bool is_update(const Instruction& swap, const Instruction& loop) const {
    if (swap.op != Op::atomic_cas) return false;
    const auto expected = std::ranges::find(loop.parameters, bits_behind(swap.operands[1]));
    bool follows = expected != loop.parameters.end();
    for_each_instruction(loop.regions[0], [&](const Instruction& jump) {
      if (follows && jump.op == Op::continue_ && jump.label == loop.label)
        follows = bits_behind(jump.operands[expected - loop.parameters.begin()]) == swap.result();
    });
    std::set<std::pair<Op, Label>> jumps;
    if (follows) add_jumps(loop.regions[0], swap, jumps);
    return follows && !jumps.contains({Op::continue_, loop.label});
  }

  const Instruction* visit(const Instruction& instruction, const Nest& nest) {
    const Nest inner = instruction.op == Op::loop ? Nest{&instruction, &nest} : nest;
    for (const Region& region : instruction.regions) {
      if (const Instruction* found = search(region, inner)) return found;
    }
    if (!is_atomic(instruction.op) && !is_store(instruction.op)) return nullptr;
    // An update counts as one atomic operation of the loop around it.
    const Instruction* loop =
        nest.loop != nullptr && is_update(instruction, *nest.loop) ? nest.outer->loop : nest.loop;
    if (can_acquire(instruction) && waits(loop)) {
      int budget = 64;
      const ValueId address = instruction.operands[0];
      spins_.push_back(
          {loop, address, instruction.op != Op::atomic_load && !moves_with(*loop, address, budget)});
      return nullptr;
    }
    for (const Spin& spin : spins_) {
      int budget = 64;
      if (spin.loop == loop || instruction.op == Op::atomic_load) continue;
      // A release may reach the lock by another way.
      const bool may_release = spin.retries_one_place && instruction.op >= Op::atomic_store &&
                               instruction.op <= Op::atomic_cas &&
                               array_of(spin.address) == array_of(instruction.operands[0]);
      if (may_release || are_alike(spin.address, instruction.operands[0], budget)) return spin.loop;
    }
    return nullptr;
  }

  ValueId array_of(ValueId address) const {
    while (definitions_[address] != nullptr && definitions_[address]->op == Op::offset)
      address = definitions_[address]->operands[0];
    return address;
  }

  bool moves_with(const Instruction& loop, ValueId value, int& budget) const {
    if (std::ranges::count(loop.parameters, value) != 0) return true;
    const Instruction* made = definitions_[value];
    return made != nullptr && --budget >= 0 && std::ranges::any_of(made->operands, [&](ValueId operand) {
             return moves_with(loop, operand, budget);
           });
  }

  // Whether they are computed in the same way. In doubt they are, since a lock that is missed would hang.
  bool are_alike(ValueId a, ValueId b, int& budget) const {
    if (a == b || --budget < 0) return true;
    const Instruction *x = definitions_[a], *y = definitions_[b];
    if (x == nullptr || y == nullptr || !(is_pure(x->op) || is_load(x->op)) || x->op != y->op ||
        x->immediates != y->immediates)
      return false;
    return std::ranges::equal(x->operands, y->operands,
                              [&](ValueId p, ValueId q) { return are_alike(p, q, budget); });
  }

  Divergence divergence_;
  std::vector<const Instruction*> definitions_;
  std::vector<Spin> spins_;
};

}  // namespace

const Instruction* find_spin_lock(const Function& kernel) {
  return LockFinder(kernel).search(kernel.body, {});
}

}  // namespace isokern::passes

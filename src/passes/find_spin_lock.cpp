#include <algorithm>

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

  const Instruction* search(const Region& region, const Instruction* loop) {
    for (const Instruction& instruction : region) {
      if (const Instruction* found = visit(instruction, loop)) return found;
    }
    return nullptr;
  }

 private:
  struct Spin {
    const Instruction* loop;
    ValueId address;
  };

  bool waits(const Instruction* loop) const {
    return loop != nullptr && (divergence_.exits[loop->label].masked || divergence_.exits[loop->label].leaky);
  }

  const Instruction* visit(const Instruction& instruction, const Instruction* loop) {
    for (const Region& region : instruction.regions) {
      if (const Instruction* found = search(region, instruction.op == Op::loop ? &instruction : loop))
        return found;
    }
    if (!is_atomic(instruction.op) && !is_store(instruction.op)) return nullptr;
    if (can_acquire(instruction) && waits(loop)) {
      spins_.push_back({loop, instruction.operands[0]});
      return nullptr;
    }
    for (const Spin& spin : spins_) {
      int budget = 64;
      if (spin.loop != loop && instruction.op != Op::atomic_load &&
          are_alike(spin.address, instruction.operands[0], budget))
        return spin.loop;
    }
    return nullptr;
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
  return LockFinder(kernel).search(kernel.body, nullptr);
}

}  // namespace isokern::passes

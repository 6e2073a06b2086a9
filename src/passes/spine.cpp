#include "passes/spine.hpp"

#include <algorithm>

namespace isokern::passes {

using namespace ir;

Spine::Spine(const Function& kernel, bool warps)
    : warps_(warps),
      around_operation_(kernel.label_count),
      jumps_out_(kernel.label_count),
      depths_(kernel.label_count) {
  bool unused = false;
  study(kernel.body, 0, unused);
}

// Gives the depth of the outermost construct that a jump in the region goes to.
unsigned Spine::study(const Region& region, unsigned depth, bool& has_operation) {
  unsigned outermost = depth;
  for (const Instruction& instruction : region) {
    if (is_jump(instruction.op)) outermost = std::min(outermost, depths_[instruction.label]);
    if (is_construct(instruction.op)) {
      unsigned reached = depths_[instruction.label] = depth + 1;
      bool inside = false;
      for (const Region& inner : instruction.regions)
        reached = std::min(reached, study(inner, depth + 1, inside));
      around_operation_[instruction.label] = inside;
      jumps_out_[instruction.label] = reached <= depth;
      outermost = std::min(outermost, reached);
    }
    has_operation = has_operation || has_group_operation(instruction);
  }
  return outermost;
}

Divergence::Sources sources_within_group(const Function& kernel) {
  // Items that order themselves with atomics, as under a lock, may find different values at one address.
  return [takes_turns = has_atomics(kernel)](const Instruction& instruction) {
    return gives_each_item_its_own(instruction) ||
           (takes_turns && is_load(instruction.op) && !instruction.unshared);
  };
}

}  // namespace isokern::passes

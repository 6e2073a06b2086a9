// Which values differ between lanes, and where lanes part and meet again.
#pragma once

#include <functional>

#include "ir/module.hpp"

namespace isokern::passes {

// Where a jump goes: the end of a construct, or the next round of a loop.
struct JumpTarget {
  // Lanes arrive at different times, and so must wait for each other.
  bool masked = false;
  // Lanes that set out for it may leave for a masked target further out instead.
  bool leaky = false;
};

// Whether items get different results from it, even for the same operands.
inline bool gives_each_item_its_own(const ir::Instruction& instruction) {
  return is_atomic(instruction.op) || is_warp_operation(instruction.op) ||
         instruction.op == ir::Op::local_index;
}

struct Divergence {
  // `is_source` names more instructions whose results vary, besides those that concern lanes.
  using Sources = std::function<bool(const ir::Instruction&)>;
  explicit Divergence(const ir::Function& kernel, const Sources& is_source = {});

  const JumpTarget& target_of(const ir::Instruction& jump) const {
    return (jump.op == ir::Op::break_ ? exits : repeats)[jump.label];
  }

  std::vector<bool> varying;
  std::vector<JumpTarget> exits, repeats;  // by label
};

}  // namespace isokern::passes

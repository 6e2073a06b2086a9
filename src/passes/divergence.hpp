// Which values differ between lanes, and where lanes part and meet again.
#pragma once

#include "ir/module.hpp"

namespace isokern::passes {

// Where a jump goes: the end of a construct, or the next round of a loop.
struct JumpTarget {
  // Lanes arrive at different times, and so must wait for each other.
  bool masked = false;
  // Lanes that set out for it may leave for a masked target further out instead.
  bool leaky = false;
};

struct Divergence {
  explicit Divergence(const ir::Function& kernel);

  const JumpTarget& target_of(const ir::Instruction& jump) const {
    return (jump.op == ir::Op::break_ ? exits : repeats)[jump.label];
  }

  std::vector<bool> varying;
  std::vector<JumpTarget> exits, repeats;  // by label
};

}  // namespace isokern::passes

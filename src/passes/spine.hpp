#pragma once

#include "passes/divergence.hpp"

namespace isokern::passes {

// The part of a kernel that a group goes through together: its group operations, the constructs around them,
// and the jumps among those. Each item runs the rest, between them, by itself.
class Spine {
 public:
  // Barriers are group operations. With `warps`, so are warp operations.
  Spine(const ir::Function& kernel, bool warps);

  bool is_group_operation(ir::Op op) const { return is_barrier(op) || (warps_ && is_warp_operation(op)); }
  bool has_group_operation(const ir::Instruction& instruction) const {
    return is_construct(instruction.op) ? around_operation_[instruction.label]
                                        : is_group_operation(instruction.op);
  }
  // For an instruction whose region is in the spine.
  bool contains(const ir::Instruction& instruction) const {
    return has_group_operation(instruction) || is_jump(instruction.op) ||
           (is_construct(instruction.op) && jumps_out_[instruction.label]);
  }

 private:
  unsigned study(const ir::Region& region, unsigned depth, bool& has_operation);

  bool warps_;
  std::vector<bool> around_operation_, jumps_out_;
  std::vector<unsigned> depths_;
};

// The instructions whose results may differ between the items of a group, even for the same operands.
Divergence::Sources sources_within_group(const ir::Function& kernel);

}  // namespace isokern::passes

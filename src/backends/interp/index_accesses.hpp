#pragma once

#include "ir/module.hpp"

namespace isokern::backends::interp {

inline constexpr std::size_t index_operand = 3;

// Spares a gather or a scatter its two steps over 64-bit addresses. Where the lanes share a base and have i32
// indices, the access gets that base as its address, the indices as one more operand, and their stride as its
// immediate. Operands that it lacks are 0.
void index_accesses(ir::Function& kernel);

inline bool is_indexed(const ir::Instruction& access) {
  return is_access(access.op) && access.operands.size() > index_operand;
}

}  // namespace isokern::backends::interp

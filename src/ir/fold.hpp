#pragma once

#include <optional>
#include <span>

#include "ir/operations.hpp"

namespace isokern::ir {

// The bits that an operation gives for constant operands, if it is one that can be folded.
std::optional<std::uint64_t> fold(Op op, Type result, Type operand, std::span<const std::uint64_t> operands);

}  // namespace isokern::ir

// What the operations of ir/semantics.hpp can give for operands in these ranges.
#pragma once

#include "ir/operations.hpp"
#include "proof/range.hpp"

namespace isokern::proof {

// For arithmetic on integers or bools of this type. `b` is ignored if it takes one operand.
Range compute(ir::Op op, ir::Type type, const Range& a, const Range& b);

// Also serves for a bitcast.
Range convert(ir::Type from, ir::Type to, const Range& range);

}  // namespace isokern::proof

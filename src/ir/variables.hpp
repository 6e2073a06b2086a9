#pragma once

#include "ir/module.hpp"

namespace isokern::ir {

// Turns `declare`, `read` and `write` into SSA values. A variable that a construct writes, but that is
// declared outside it, becomes one of its results, and of a loop's parameters. The unused ones are left for
// later.
void promote_variables(Function& function, std::size_t variable_count);

}  // namespace isokern::ir

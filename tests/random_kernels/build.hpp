#pragma once

#include "isokern/module.hpp"
#include "random_kernels/program.hpp"

namespace random_kernels {

// Its kernel, "random", takes the scalars, the arrays that are neither local nor shared, and the number of
// items.
// A program that is not well formed throws IK_ERROR_MODULE.
isokern::Module build(const Program& program);

}  // namespace random_kernels

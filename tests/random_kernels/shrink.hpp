#pragma once

#include <functional>

#include "random_kernels/program.hpp"

namespace random_kernels {

// Makes the program smaller for as long as `still_fails` holds. That may be given one that is not well
// formed.
Program shrink(Program program, const std::function<bool(const Program&)>& still_fails);

}  // namespace random_kernels

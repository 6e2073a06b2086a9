#pragma once

#include <map>
#include <optional>

#include "random_kernels/program.hpp"

namespace random_kernels {

// For each array, the elements whose final values are known. Of a large grid, only some groups are run.
using Expected = std::vector<std::map<std::uint64_t, Bits>>;

// Gives nothing if the program has no defined result: it races, strays, or parts at a group operation.
std::optional<Expected> evaluate(const Program& program);

}  // namespace random_kernels

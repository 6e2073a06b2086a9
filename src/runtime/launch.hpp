#pragma once

#include <span>

#include "runtime/kernel.hpp"

namespace isokern::runtime {

// The grid has passed check_grid. Once the kernel is compiled and its arrays are in place, this allocates
// nothing.
void launch(ik_kernel& kernel, const ik_device& device, const ik_grid& grid,
            std::span<const ik_argument> arguments);

}  // namespace isokern::runtime

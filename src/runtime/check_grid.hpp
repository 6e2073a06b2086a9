#pragma once

#include "runtime/kernel.hpp"

namespace isokern::runtime {

// Throws unless the grid has the kernel's rank, a size that can be counted, and whole groups if it has any.
void check_grid_shape(const ik_kernel& kernel, const ik_grid& grid);

// Throws unless the device can run the kernel over this grid. It judges what the user asked for, so what runs
// in the kernel's place may take more shared memory.
void check_grid(const ik_kernel& kernel, const ik_device& device, const ik_grid& grid);

}  // namespace isokern::runtime

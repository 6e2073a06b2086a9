// The steps of ik_launch, for the other ways to launch.
#pragma once

#include "runtime/kernel.hpp"

namespace isokern::runtime {

// Runs the version that suits the device, the arguments and ISOKERN_CHECK. Gives the error of an item, if
// any.
std::optional<Failure> launch_best_variant(ik_kernel& kernel, const ik_device& device, const ik_grid& grid,
                                           std::span<const ik_argument> arguments, PlaceInGrid place = {});

// The same failure, with the user's line, the kernel and the device. The last two pointers may be null.
Failure launch_failure(const ik_kernel& kernel, const ik_device* device, const ik_position* position,
                       const Failure& failure);

}  // namespace isokern::runtime

// Brings barriers, warps and atomics down to what a target has.
#pragma once

#include "backends/opencl/target.hpp"
#include "passes/pipeline.hpp"

namespace isokern::backends::opencl {

// Gives whether every item of a group now reaches each warp operation.
bool lower_cooperation(passes::Program& program, const Target& target, passes::GroupShape shape);

}  // namespace isokern::backends::opencl

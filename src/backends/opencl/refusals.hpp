// What OpenCL C 1.2, or one device, cannot do. Each error has the user's line.
#pragma once

#include "backends/opencl/target.hpp"
#include "passes/pipeline.hpp"

namespace isokern::backends::opencl {

void refuse_what_is_lacking(const passes::Program& program, const Target& target);

[[noreturn]] void refuse_spin_lock(const passes::Program& program, const ir::Instruction& loop);

}  // namespace isokern::backends::opencl

// The back ends that are linked in.
#pragma once

#include "isokern/c/plugin.h"

namespace isokern::backends {

const ik_backend& cuda_table();
const ik_backend& opencl_table();
const ik_backend& cpu_table();
const ik_backend& interp_table();

}  // namespace isokern::backends

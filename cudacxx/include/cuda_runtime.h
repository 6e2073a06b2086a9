// Everything that a .cu file has without asking. Other files get the types and the runtime API.
#pragma once

// Programs test for this name.
#define __CUDA_RUNTIME_H__

#include "host_defines.h"

#include "isokern_cuda/hide_macros.h"

#ifdef __CUDA__
// The order matters. <cmath>'s constexpr functions would count as device functions too, unless device
// overloads come before them.
#include "isokern_cuda/standard_math.h"

#include "isokern_cuda/c_library.h"

#include <math.h>

#include "device_launch_parameters.h"
#include "isokern_cuda/atomics.h"
#include "isokern_cuda/complex_support.h"
#include "isokern_cuda/extra_math.h"
#include "isokern_cuda/float_intrinsics.h"
#include "isokern_cuda/integer_intrinsics.h"
#include "isokern_cuda/memory_intrinsics.h"
#include "isokern_cuda/packed_intrinsics.h"
#include "isokern_cuda/refused_functions.h"
#include "isokern_cuda/synchronisation.h"
#include "isokern_cuda/warp.h"
#endif

#include "vector_functions.h"
#include "vector_types.h"

#include "cuda_runtime_api.h"
#ifdef __cplusplus
#include "isokern_cuda/runtime_templates.h"
#endif

#include "isokern_cuda/refused_api.h"

#include "isokern_cuda/restore_macros.h"

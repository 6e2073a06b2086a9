// Many programs include this without needing it, so it is here. The driver API itself is refused.
#pragma once

#include <stdint.h>
#include <stdlib.h>

#include "host_defines.h"

#define CUDA_VERSION 12020

#define __ISOKERN_NO_DRIVER_API \
  __ISOKERN_REFUSE("Isokern does not support the driver API: use the runtime API")
#define CUresult __ISOKERN_NO_DRIVER_API int
#define CUdevice __ISOKERN_NO_DRIVER_API int
#define CUdeviceptr __ISOKERN_NO_DRIVER_API int
#define CUcontext __ISOKERN_NO_DRIVER_API int
#define CUmodule __ISOKERN_NO_DRIVER_API int
#define CUfunction __ISOKERN_NO_DRIVER_API int
#define CUstream __ISOKERN_NO_DRIVER_API int
#define CUevent __ISOKERN_NO_DRIVER_API int
#define cuInit __ISOKERN_NO_DRIVER_API cuInit
#define cuDriverGetVersion __ISOKERN_NO_DRIVER_API cuDriverGetVersion
#define cuDeviceGetCount __ISOKERN_NO_DRIVER_API cuDeviceGetCount

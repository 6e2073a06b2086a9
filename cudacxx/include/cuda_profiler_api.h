/* There is no profiler to tell, so both calls succeed and do nothing, as CUDA's do when none is attached. */
#ifndef ISOKERN_CUDA_PROFILER_API_H
#define ISOKERN_CUDA_PROFILER_API_H

#include "driver_types.h"

static inline cudaError_t cudaProfilerStart(void) { return cudaSuccess; }
static inline cudaError_t cudaProfilerStop(void) { return cudaSuccess; }

#endif

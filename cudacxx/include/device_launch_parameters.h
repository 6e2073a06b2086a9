// threadIdx, blockIdx, blockDim, gridDim and warpSize.
#pragma once

#include "vector_types.h"

#ifdef __CUDA__

// MinGW makes __declspec a macro.
#pragma push_macro("__declspec")
#undef __declspec

// These are objects with properties, not macros, because host code often has a variable called blockDim.
#define __ISOKERN_AXIS(source, axis)                                                             \
  __ISOKERN_DEVICE unsigned __read_##axis() { return __nvvm_read_ptx_sreg_##source##_##axis(); } \
  __declspec(property(get = __read_##axis)) unsigned axis;

#define __ISOKERN_BUILTIN_VARIABLE(name, source)                                 \
  struct __isokern_##name {                                                      \
    typedef void __isokern_builtin_variable;                                     \
    __ISOKERN_AXIS(source, x)                                                    \
    __ISOKERN_AXIS(source, y)                                                    \
    __ISOKERN_AXIS(source, z)                                                    \
    __device__ __forceinline__ operator uint3() const { return uint3{x, y, z}; } \
  };                                                                             \
  static constexpr __isokern_##name name{};

__ISOKERN_BUILTIN_VARIABLE(threadIdx, tid)
__ISOKERN_BUILTIN_VARIABLE(blockIdx, ctaid)
__ISOKERN_BUILTIN_VARIABLE(blockDim, ntid)
__ISOKERN_BUILTIN_VARIABLE(gridDim, nctaid)

#undef __ISOKERN_BUILTIN_VARIABLE
#undef __ISOKERN_AXIS
#pragma pop_macro("__declspec")

static constexpr int warpSize = 32;

#endif

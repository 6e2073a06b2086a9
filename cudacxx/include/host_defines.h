// CUDA's keywords and version macros. In a file that is not CUDA C++, the keywords mean nothing.
#pragma once

#define __ISOKERN_CUDA__ 1

#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_align__(bytes) __align__(bytes)
#ifndef __forceinline__
#define __forceinline__ __inline__ __attribute__((always_inline))
#endif

// Stops the build, at the line that used the macro which expands to this.
#define __ISOKERN_REFUSE(text) __ISOKERN_PRAGMA(GCC error text)
#define __ISOKERN_PRAGMA(words) _Pragma(#words)

#ifdef __CUDA__

// Clang itself defines __CUDA_ARCH__, in the device pass, and has __noinline__ as a keyword.
#ifndef __CUDACC__
#define __CUDACC__ 1
#endif
#ifndef __NVCC__
#define __NVCC__ 1
#endif
#define __CUDACC_VER_MAJOR__ 12
#define __CUDACC_VER_MINOR__ 2
#define __CUDACC_VER_BUILD__ 0

#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#define __managed__ __ISOKERN_REFUSE("Isokern does not support __managed__ variables: use cudaMallocManaged")
#define __cluster_dims__(...) __ISOKERN_REFUSE("Isokern does not support clusters (__cluster_dims__)")

#else

#ifndef __host__
#define __host__
#endif
#ifndef __device__
#define __device__
#endif
#ifndef __global__
#define __global__
#endif
#define __shared__
#define __constant__
#define __managed__
#define __launch_bounds__(...)

#endif

// These are only hints.
#define __grid_constant__
#define __inline_hint__
#define __maxnreg__(count)

#define __ISOKERN_DEVICE static __device__ __forceinline__
#define __ISOKERN_BOTH static __host__ __device__ __forceinline__

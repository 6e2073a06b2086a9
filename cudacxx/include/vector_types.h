// char1 to double4, with CUDA's sizes and alignments, and dim3. This is also valid C.
#pragma once

#include "host_defines.h"

// Programs test for this name.
#define __VECTOR_TYPES_H__

#define __ISOKERN_VECTOR_ELEMENTS(X) \
  X(char, signed char)               \
  X(uchar, unsigned char)            \
  X(short, short)                    \
  X(ushort, unsigned short)          \
  X(int, int)                        \
  X(uint, unsigned)                  \
  X(long, long)                      \
  X(ulong, unsigned long)            \
  X(longlong, long long)             \
  X(ulonglong, unsigned long long)   \
  X(float, float)                    \
  X(double, double)

// clang-format off
#define __ISOKERN_VECTORS(name, T)                                                                  \
  typedef struct name##1 { T x; } name##1;                                                          \
  typedef struct __align__(2 * sizeof(T)) name##2 { T x, y; } name##2;                              \
  typedef struct name##3 { T x, y, z; } name##3;                                                    \
  typedef struct __align__(sizeof(T) < 4 ? 4 * sizeof(T) : 16) name##4 { T x, y, z, w; } name##4;
// clang-format on
__ISOKERN_VECTOR_ELEMENTS(__ISOKERN_VECTORS)
#undef __ISOKERN_VECTORS

typedef struct dim3 {
  unsigned x, y, z;
#ifdef __cplusplus
  __host__ __device__ constexpr dim3(unsigned width = 1, unsigned height = 1, unsigned depth = 1)
      : x(width), y(height), z(depth) {}
  __host__ __device__ constexpr dim3(uint3 sizes) : x(sizes.x), y(sizes.y), z(sizes.z) {}
  __host__ __device__ constexpr operator uint3() const { return uint3{x, y, z}; }
#ifdef __CUDA__
  template <class Builtin, class = typename Builtin::__isokern_builtin_variable>
  __device__ dim3(const Builtin& sizes) : x(sizes.x), y(sizes.y), z(sizes.z) {}
#endif
#endif
} dim3;

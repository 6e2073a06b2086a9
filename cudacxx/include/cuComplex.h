// CUDA's complex numbers, for C and C++.
#pragma once

#include <math.h>

#include "vector_functions.h"

typedef float2 cuFloatComplex;
typedef double2 cuDoubleComplex;
typedef cuFloatComplex cuComplex;

// clang-format off
#define __ISOKERN_COMPLEX_FUNCTIONS(C, T, f)                                                   \
  __ISOKERN_BOTH C make_##C(T re, T im) { return make_##T##2(re, im); }                        \
  __ISOKERN_BOTH T cuCreal##f(C z) { return z.x; }                                             \
  __ISOKERN_BOTH T cuCimag##f(C z) { return z.y; }                                             \
  __ISOKERN_BOTH T cuCabs##f(C z) { return hypot##f(z.x, z.y); }                               \
  __ISOKERN_BOTH C cuConj##f(C z) { return make_##C(z.x, -z.y); }                              \
  __ISOKERN_BOTH C cuCadd##f(C a, C b) { return make_##C(a.x + b.x, a.y + b.y); }              \
  __ISOKERN_BOTH C cuCsub##f(C a, C b) { return make_##C(a.x - b.x, a.y - b.y); }              \
  __ISOKERN_BOTH C cuCmul##f(C a, C b) {                                                       \
    return make_##C(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);                             \
  }                                                                                            \
  __ISOKERN_BOTH C cuCfma##f(C a, C b, C c) { return cuCadd##f(cuCmul##f(a, b), c); }          \
  /* Smith's method, which squares nothing and so does not overflow early. */                  \
  __ISOKERN_BOTH C cuCdiv##f(C a, C b) {                                                       \
    const int turn = fabs##f(b.x) < fabs##f(b.y);                                              \
    const C top = turn ? make_##C(a.y, -a.x) : a, bottom = turn ? make_##C(b.y, -b.x) : b;     \
    const T slope = bottom.y / bottom.x, scale = bottom.x + bottom.y * slope;                  \
    return make_##C((top.x + top.y * slope) / scale, (top.y - top.x * slope) / scale);         \
  }
// clang-format on
__ISOKERN_COMPLEX_FUNCTIONS(cuFloatComplex, float, f)
__ISOKERN_COMPLEX_FUNCTIONS(cuDoubleComplex, double, )
#undef __ISOKERN_COMPLEX_FUNCTIONS

__ISOKERN_BOTH cuComplex make_cuComplex(float re, float im) { return make_float2(re, im); }
__ISOKERN_BOTH cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex z) { return make_double2(z.x, z.y); }
__ISOKERN_BOTH cuFloatComplex cuComplexDoubleToFloat(cuDoubleComplex z) {
  return make_float2((float)z.x, (float)z.y);
}

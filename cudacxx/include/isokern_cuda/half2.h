// __half2: a pair of halves, each of which is treated as a __half is.
#pragma once

#include "../vector_functions.h"
#include "half.h"

struct __align__(4) __half2_raw {
  unsigned short x, y;
};

struct __align__(4) __half2 {
  __half x, y;

  __half2() = default;
  __host__ __device__ constexpr __half2(__half low, __half high) : x(low), y(high) {}
  __host__ __device__ constexpr __half2(__half2_raw raw) : x(__half_raw{raw.x}), y(__half_raw{raw.y}) {}
  __host__ __device__ operator __half2_raw() const { return __half2_raw{x.__x, y.__x}; }
};
typedef __half2 half2;
typedef __half2 __nv_half2;

// clang-format off
__ISOKERN_BOTH __half2 make_half2(__half low, __half high) { return {low, high}; }
__ISOKERN_BOTH __half2 __halves2half2(__half low, __half high) { return {low, high}; }
__ISOKERN_BOTH __half2 __half2half2(__half h) { return {h, h}; }
__ISOKERN_BOTH __half2 __float2half2_rn(float x) { return __half2half2(x); }
__ISOKERN_BOTH __half2 __floats2half2_rn(float low, float high) { return make_half2(low, high); }
__ISOKERN_BOTH __half2 __float22half2_rn(float2 v) { return make_half2(v.x, v.y); }
__ISOKERN_BOTH float2 __half22float2(__half2 h) { return make_float2(h.x, h.y); }
__ISOKERN_BOTH float __low2float(__half2 h) { return h.x; }
__ISOKERN_BOTH float __high2float(__half2 h) { return h.y; }
__ISOKERN_BOTH __half __low2half(__half2 h) { return h.x; }
__ISOKERN_BOTH __half __high2half(__half2 h) { return h.y; }
__ISOKERN_BOTH __half2 __low2half2(__half2 h) { return {h.x, h.x}; }
__ISOKERN_BOTH __half2 __high2half2(__half2 h) { return {h.y, h.y}; }
__ISOKERN_BOTH __half2 __lowhigh2highlow(__half2 h) { return {h.y, h.x}; }
__ISOKERN_BOTH __half2 __lows2half2(__half2 a, __half2 b) { return {a.x, b.x}; }
__ISOKERN_BOTH __half2 __highs2half2(__half2 a, __half2 b) { return {a.y, b.y}; }

#define __ISOKERN_OF_ONE(name, each) __ISOKERN_BOTH __half2 name(__half2 h) { return make_half2(each(h.x), each(h.y)); }
#define __ISOKERN_OF_TWO(name, each) \
  __ISOKERN_BOTH __half2 name(__half2 a, __half2 b) { return make_half2(each(a.x, b.x), each(a.y, b.y)); }
#define __ISOKERN_OF_THREE(name, each) \
  __ISOKERN_BOTH __half2 name(__half2 a, __half2 b, __half2 c) { return {each(a.x, b.x, c.x), each(a.y, b.y, c.y)}; }

__ISOKERN_OF_ONE(__hneg2, __hneg)
__ISOKERN_OF_ONE(__habs2, __habs)
__ISOKERN_OF_ONE(__hisnan2, __hisnan)
__ISOKERN_OF_TWO(__h2div, __hdiv)
__ISOKERN_OF_TWO(__hmin2, __hmin)
__ISOKERN_OF_TWO(__hmax2, __hmax)
__ISOKERN_OF_TWO(__hmin2_nan, __hmin_nan)
__ISOKERN_OF_TWO(__hmax2_nan, __hmax_nan)
__ISOKERN_OF_THREE(__hfma2, __hfma)
__ISOKERN_OF_THREE(__hfma2_sat, __hfma_sat)
__ISOKERN_OF_THREE(__hfma2_relu, __hfma_relu)

#define __ISOKERN_ROW(name, result) __ISOKERN_OF_ONE(h2##name, h##name)
__ISOKERN_HALF_FUNCTIONS(__ISOKERN_ROW)
#undef __ISOKERN_ROW

#define __ISOKERN_ROW(name)                      \
  __ISOKERN_OF_TWO(__h##name##2, __h##name)      \
  __ISOKERN_OF_TWO(__h##name##2_rn, __h##name)   \
  __ISOKERN_OF_TWO(__h##name##2_sat, __h##name##_sat)
__ISOKERN_ROW(add) __ISOKERN_ROW(sub) __ISOKERN_ROW(mul)
#undef __ISOKERN_ROW

#define __ISOKERN_ROW(name)                                                                              \
  __ISOKERN_OF_TWO(__h##name##2, __h##name)                                                              \
  __ISOKERN_BOTH bool __hb##name##2(__half2 a, __half2 b) { return __h##name(a.x, b.x) && __h##name(a.y, b.y); } \
  __ISOKERN_BOTH unsigned __h##name##2_mask(__half2 a, __half2 b) {                                      \
    return __h##name(a.x, b.x) * 0xffffU | __h##name(a.y, b.y) * 0xffff0000U;                            \
  }
__ISOKERN_ROW(eq) __ISOKERN_ROW(ne) __ISOKERN_ROW(lt) __ISOKERN_ROW(le) __ISOKERN_ROW(gt) __ISOKERN_ROW(ge)
__ISOKERN_ROW(equ) __ISOKERN_ROW(neu) __ISOKERN_ROW(ltu) __ISOKERN_ROW(leu) __ISOKERN_ROW(gtu) __ISOKERN_ROW(geu)
#undef __ISOKERN_ROW
// clang-format on

#undef __ISOKERN_OF_ONE
#undef __ISOKERN_OF_TWO
#undef __ISOKERN_OF_THREE

#ifndef __CUDA_NO_HALF2_OPERATORS__
                __ISOKERN_HALF_OPERATORS(__half2, 2, __hb, __half2half2(CUDART_ONE_FP16))
#endif

// __half. Arithmetic is done in float, which has enough bits that rounding again changes nothing.
#pragma once

#include <math.h>

#include "half_bits.h"

struct __half_raw {
  unsigned short x;
};

struct __half {
  unsigned short __x;

  __half() = default;
  __host__ __device__ constexpr __half(__half_raw raw) : __x(raw.x) {}
  template <class N, class = typename __isokern::Only<!__is_class(N), N>::type, class = decltype(N() * 1.0F)>
  __host__ __device__ __half(N x) : __x(__isokern::half_from<__isokern::rn>(__isokern::float_for_half(x))) {}

  __host__ __device__ operator float() const { return __isokern::float_from_half(__x); }
  __host__ __device__ operator float() const volatile { return __isokern::float_from_half(__x); }
  __host__ __device__ operator __half_raw() const { return __half_raw{__x}; }
};
typedef __half half;
typedef __half __nv_half;

// clang-format off
__ISOKERN_BOTH __half __ushort_as_half(unsigned short bits) { return __half_raw{bits}; }
__ISOKERN_BOTH __half __short_as_half(short bits) { return __ushort_as_half(static_cast<unsigned short>(bits)); }
__ISOKERN_BOTH unsigned short __half_as_ushort(__half h) { return h.__x; }
__ISOKERN_BOTH short __half_as_short(__half h) { return static_cast<short>(h.__x); }
__ISOKERN_BOTH float __half2float(__half h) { return h; }
__ISOKERN_BOTH __half __float2half(float x) { return x; }
__ISOKERN_BOTH __half __double2half(double x) { return x; }

#define CUDART_ZERO_FP16 __ushort_as_half(0)
#define CUDART_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define CUDART_MIN_DENORM_FP16 __ushort_as_half(1)
#define CUDART_ONE_FP16 __ushort_as_half(0x3c00)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define CUDART_INF_FP16 __ushort_as_half(0x7c00)
#define CUDART_NAN_FP16 __ushort_as_half(0x7fff)

#define __ISOKERN_HALF_INTEGER(name, I, mode, whole)                                                       \
  __ISOKERN_BOTH __half __##name##2half_##mode(I x) { return __float2half_##mode(static_cast<float>(x)); } \
  __ISOKERN_BOTH I __half2##name##_##mode(__half h) { return __isokern::saturated<I>(whole(h)); }
#define __ISOKERN_HALF_MODE(mode, whole)                               \
  __ISOKERN_BOTH __half __float2half_##mode(float x) {                 \
    return __ushort_as_half(__isokern::half_from<__isokern::mode>(x)); \
  }                                                                    \
  __ISOKERN_HALF_INTEGER(short, short, mode, whole)                    \
  __ISOKERN_HALF_INTEGER(ushort, unsigned short, mode, whole)          \
  __ISOKERN_HALF_INTEGER(int, int, mode, whole)                        \
  __ISOKERN_HALF_INTEGER(uint, unsigned, mode, whole)                  \
  __ISOKERN_HALF_INTEGER(ll, long long, mode, whole)                   \
  __ISOKERN_HALF_INTEGER(ull, unsigned long long, mode, whole)
__ISOKERN_HALF_MODE(rn, rintf)
__ISOKERN_HALF_MODE(rz, truncf)
__ISOKERN_HALF_MODE(ru, ceilf)
__ISOKERN_HALF_MODE(rd, floorf)
#undef __ISOKERN_HALF_MODE
#undef __ISOKERN_HALF_INTEGER

namespace __isokern {
__ISOKERN_BOTH __half within_unit(__half h) { return float(h) > 1 ? 1.0F : float(h) > 0 ? float(h) : 0.0F; }
// An integer that sorts as the number does, with -0 below +0.
__ISOKERN_BOTH int sort_key(__half h) { return h.__x < 0x8000 ? h.__x : 0x7fff - h.__x; }
}  // namespace __isokern

__ISOKERN_BOTH bool __hisnan(__half h) { return (h.__x & 0x7fff) > 0x7c00; }
__ISOKERN_BOTH int __hisinf(__half h) { return (h.__x == 0x7c00) - (h.__x == 0xfc00); }
__ISOKERN_BOTH __half __hneg(__half h) { return __ushort_as_half(h.__x ^ 0x8000); }
__ISOKERN_BOTH __half __habs(__half h) { return __ushort_as_half(h.__x & 0x7fff); }
__ISOKERN_BOTH __half __hfma(__half a, __half b, __half c) { return __isokern::fused_for_half(a, b, c); }
__ISOKERN_BOTH __half __hfma_sat(__half a, __half b, __half c) { return __isokern::within_unit(__hfma(a, b, c)); }

#define __ISOKERN_HALF_EXTREME(name, sign)                                                            \
  __ISOKERN_BOTH __half name(__half a, __half b) {                                                    \
    return __hisnan(b) || (!__hisnan(a) && __isokern::sort_key(a) sign __isokern::sort_key(b)) ? a : b; \
  }                                                                                                   \
  __ISOKERN_BOTH __half name##_nan(__half a, __half b) {                                              \
    return __hisnan(a) || __hisnan(b) ? CUDART_NAN_FP16 : name(a, b);                                 \
  }
__ISOKERN_HALF_EXTREME(__hmin, <)
__ISOKERN_HALF_EXTREME(__hmax, >)
#undef __ISOKERN_HALF_EXTREME

__ISOKERN_BOTH __half __hfma_relu(__half a, __half b, __half c) { return __hmax_nan(__hfma(a, b, c), CUDART_ZERO_FP16); }

#define __ISOKERN_HALF_FUNCTIONS(X)                                                                     \
  X(sqrt, sqrtf(x)) X(rsqrt, 1 / sqrtf(x)) X(rcp, 1 / x) X(exp, expf(x)) X(exp2, exp2f(x))              \
  X(exp10, powf(10, x)) X(log, logf(x)) X(log2, log2f(x)) X(log10, log10f(x)) X(sin, sinf(x))           \
  X(cos, cosf(x)) X(tanh, tanhf(x)) X(floor, floorf(x)) X(ceil, ceilf(x)) X(trunc, truncf(x)) X(rint, rintf(x))

#define __ISOKERN_ROW(name, sign)                                                                          \
  __ISOKERN_BOTH __half __h##name(__half a, __half b) { return float(a) sign float(b); }                   \
  __ISOKERN_BOTH __half __h##name##_rn(__half a, __half b) { return __h##name(a, b); }                     \
  __ISOKERN_BOTH __half __h##name##_sat(__half a, __half b) { return __isokern::within_unit(__h##name(a, b)); }
__ISOKERN_ROW(add, +) __ISOKERN_ROW(sub, -) __ISOKERN_ROW(mul, *)
#undef __ISOKERN_ROW
__ISOKERN_BOTH __half __hdiv(__half a, __half b) { return float(a) / float(b); }

// With a NaN the plain comparisons are all false, even __hne, and those that end in u are true.
#define __ISOKERN_ROW(name, sign)                                                                          \
  __ISOKERN_BOTH bool __h##name##u(__half a, __half b) { return __hisnan(a) || __hisnan(b) || float(a) sign float(b); } \
  __ISOKERN_BOTH bool __h##name(__half a, __half b) { return !__hisnan(a) && !__hisnan(b) && float(a) sign float(b); }
__ISOKERN_ROW(eq, ==) __ISOKERN_ROW(ne, !=) __ISOKERN_ROW(lt, <)
__ISOKERN_ROW(le, <=) __ISOKERN_ROW(gt, >) __ISOKERN_ROW(ge, >=)
#undef __ISOKERN_ROW

#define __ISOKERN_ROW(name, result) __ISOKERN_BOTH __half h##name(__half h) { const float x = h; return result; }
__ISOKERN_HALF_FUNCTIONS(__ISOKERN_ROW)
#undef __ISOKERN_ROW

// For __half and __half2, from the functions whose names end in `two`, and the comparisons that start with `all`.
#define __ISOKERN_HALF_OPERATOR(H, sign, function)                                 \
  __ISOKERN_BOTH H operator sign(const H& a, const H& b) { return function(a, b); } \
  __ISOKERN_BOTH H& operator sign##=(H& a, const H& b) { return a = function(a, b); }
#define __ISOKERN_HALF_OPERATORS(H, two, all, one)                                        \
  __ISOKERN_HALF_OPERATOR(H, +, __hadd##two)                                              \
  __ISOKERN_HALF_OPERATOR(H, -, __hsub##two)                                              \
  __ISOKERN_HALF_OPERATOR(H, *, __hmul##two)                                              \
  __ISOKERN_HALF_OPERATOR(H, /, __h##two##div)                                            \
  __ISOKERN_BOTH H operator+(const H& h) { return h; }                                    \
  __ISOKERN_BOTH H operator-(const H& h) { return __hneg##two(h); }                       \
  __ISOKERN_BOTH H& operator++(H& h) { return h += one; }                                 \
  __ISOKERN_BOTH H& operator--(H& h) { return h -= one; }                                 \
  __ISOKERN_BOTH H operator++(H& h, int) { const H old = h; ++h; return old; }            \
  __ISOKERN_BOTH H operator--(H& h, int) { const H old = h; --h; return old; }            \
  __ISOKERN_BOTH bool operator==(const H& a, const H& b) { return all##eq##two(a, b); }   \
  __ISOKERN_BOTH bool operator!=(const H& a, const H& b) { return all##neu##two(a, b); }  \
  __ISOKERN_BOTH bool operator<(const H& a, const H& b) { return all##lt##two(a, b); }    \
  __ISOKERN_BOTH bool operator<=(const H& a, const H& b) { return all##le##two(a, b); }   \
  __ISOKERN_BOTH bool operator>(const H& a, const H& b) { return all##gt##two(a, b); }    \
  __ISOKERN_BOTH bool operator>=(const H& a, const H& b) { return all##ge##two(a, b); }
// clang-format on

#ifndef __CUDA_NO_HALF_OPERATORS__
        __ISOKERN_HALF_OPERATORS(__half, , __h, CUDART_ONE_FP16)
#endif

// The math functions that CUDA adds to <cmath>'s, with min and max.
#pragma once

#include "standard_math.h"

#include <math.h>

#ifdef __CUDA_ARCH__
#define __ISOKERN_EXTREME(name, sign, T, a, b, comparison) __isokern_op<T>(#name sign, (T)a, (T)b)
#else
#define __ISOKERN_EXTREME(name, sign, T, a, b, comparison) ((T)a comparison(T) b ? (T)a : (T)b)
#endif
#define __ISOKERN_MIN_MAX(prefix, sign, T, A, B)                                              \
  __ISOKERN_BOTH T prefix##min(A a, B b) { return __ISOKERN_EXTREME(min, sign, T, a, b, <); } \
  __ISOKERN_BOTH T prefix##max(A a, B b) { return __ISOKERN_EXTREME(max, sign, T, a, b, >); }
#define __ISOKERN_INTEGER_MIN_MAX(T)                            \
  __ISOKERN_MIN_MAX(, "", T, T, T)                              \
  __ISOKERN_MIN_MAX(, ".u", unsigned T, unsigned T, unsigned T) \
  __ISOKERN_MIN_MAX(, ".u", unsigned T, T, unsigned T)          \
  __ISOKERN_MIN_MAX(, ".u", unsigned T, unsigned T, T)
#define __ISOKERN_FLOAT_MIN_MAX(T, A, B)                      \
  __ISOKERN_BOTH T min(A a, B b) { return fmin(T(a), T(b)); } \
  __ISOKERN_BOTH T max(A a, B b) { return fmax(T(a), T(b)); }

__ISOKERN_INTEGER_MIN_MAX(int)
__ISOKERN_INTEGER_MIN_MAX(long)
__ISOKERN_INTEGER_MIN_MAX(long long)
__ISOKERN_MIN_MAX(u, ".u", unsigned, unsigned, unsigned)
__ISOKERN_MIN_MAX(ll, "", long long, long long, long long)
__ISOKERN_MIN_MAX(ull, ".u", unsigned long long, unsigned long long, unsigned long long)
__ISOKERN_FLOAT_MIN_MAX(float, float, float)
__ISOKERN_FLOAT_MIN_MAX(double, double, double)
__ISOKERN_FLOAT_MIN_MAX(double, float, double)
__ISOKERN_FLOAT_MIN_MAX(double, double, float)

#undef __ISOKERN_FLOAT_MIN_MAX
#undef __ISOKERN_INTEGER_MIN_MAX
#undef __ISOKERN_MIN_MAX
#undef __ISOKERN_EXTREME

namespace __isokern {

// The reduction is exact, so whole and half turns give exact results.
template <class T>
__ISOKERN_BOTH void sincospi(T x, T* sine, T* cosine) {
  const T turn = fma(T(-2), rint(x / 2), x), quarters = rint(2 * turn), rest = fma(T(-0.5), quarters, turn);
  const T angle = rest * T(3.14159265358979323846), s = sin(angle), c = cos(angle);
  const T odd_sine = quarters > 0 ? c : -c, odd_cosine = quarters > 0 ? -s : s;
  const bool odd = fabs(quarters) == 1, flipped = fabs(quarters) == 2;
  *sine = odd ? odd_sine : rest == 0 ? copysign(T(0), x) : flipped ? -s : s;
  *cosine = odd ? (rest == 0 ? T(0) : odd_cosine) : flipped ? -c : c;
}

template <class T>
__ISOKERN_DEVICE T length(int count, const T* parts) {
  T total = 0;
  for (int i = 0; i < count; ++i) total = hypot(total, parts[i]);
  return total;
}

}  // namespace __isokern

#define __ISOKERN_X_OUT_OUT(T) (T x, T * sine, T * cosine)
#define __ISOKERN_XYZW(T) (T x, T y, T z, T w)
#define __ISOKERN_PARTS(T) (int count, const T* parts)

// The host has these too. There they are templates, which give way to a C library's or a program's own.
#define __ISOKERN_FOR_HOST(type, R, name, parameters, ...) \
  template <class = void>                                  \
  static inline R name parameters(type) {                  \
    typedef type T __attribute__((unused));                \
    __VA_ARGS__;                                           \
  }
#define __ISOKERN_HOST_MATH(R, name, parameters, ...)                  \
  __ISOKERN_FOR_HOST(double, R(double), name, parameters, __VA_ARGS__) \
  __ISOKERN_FOR_HOST(float, R(float), name##f, parameters, __VA_ARGS__)
#define __ISOKERN_EVERYWHERE(name, ...)                                            \
  __ISOKERN_MATH_OF_ONE(__ISOKERN_SAME, name, __VA_ARGS__)                         \
  __ISOKERN_HOST_MATH(__ISOKERN_SAME, name, __ISOKERN_X, __VA_ARGS__)              \
  template <class F>                                                               \
  static inline typename __isokern::Only<__is_same(F, float), F>::type name(F x) { \
    return name##f(x);                                                             \
  }

// clang-format off
__ISOKERN_EVERYWHERE(rsqrt, return 1 / sqrt(x))
__ISOKERN_EVERYWHERE(rcbrt, return 1 / cbrt(x))
__ISOKERN_EVERYWHERE(sinpi, T s, c; __isokern::sincospi(x, &s, &c); return s)
__ISOKERN_EVERYWHERE(cospi, T s, c; __isokern::sincospi(x, &s, &c); return c)
__ISOKERN_MATH(__ISOKERN_VOID, sincospi, __ISOKERN_X_OUT_OUT, __isokern::sincospi(x, sine, cosine))
__ISOKERN_HOST_MATH(__ISOKERN_VOID, sincospi, __ISOKERN_X_OUT_OUT, __isokern::sincospi(x, sine, cosine))
__ISOKERN_MATH(__ISOKERN_VOID, sincos, __ISOKERN_X_OUT_OUT, *sine = sin(x); *cosine = cos(x))
__ISOKERN_FOR_HOST(float, void, sincos, __ISOKERN_X_OUT_OUT, *sine = sin(x); *cosine = cos(x))
__ISOKERN_MATH_OF_ONE(__ISOKERN_SAME, normcdf, return __isokern_op<T>("normal_cdf", x))
__ISOKERN_HOST_MATH(__ISOKERN_SAME, normcdf, __ISOKERN_X, return T(erfcl(x * -0.707106781186547524401L) / 2))

__ISOKERN_MATH_OF_ONE(__ISOKERN_SAME, exp10, return __isokern_op<T>("exp10", x))
__ISOKERN_MATH_OF_ONE(__ISOKERN_SAME, erfinv, return __isokern_op<T>("erfinv", x))
__ISOKERN_MATH_OF_ONE(__ISOKERN_SAME, erfcinv, return __isokern_op<T>("erfcinv", x))
__ISOKERN_MATH_OF_ONE(__ISOKERN_SAME, normcdfinv, return __isokern_op<T>("normal_quantile", x))
__ISOKERN_MATH(__ISOKERN_SAME, fdivide, __ISOKERN_XY, return x / y)
__ISOKERN_MATH(__ISOKERN_SAME, rhypot, __ISOKERN_XY, return 1 / hypot(x, y))
__ISOKERN_MATH(__ISOKERN_SAME, norm3d, __ISOKERN_XYZ, return hypot(hypot(x, y), z))
__ISOKERN_MATH(__ISOKERN_SAME, rnorm3d, __ISOKERN_XYZ, return 1 / norm3d(x, y, z))
__ISOKERN_MATH(__ISOKERN_SAME, norm4d, __ISOKERN_XYZW, return hypot(hypot(x, y), hypot(z, w)))
__ISOKERN_MATH(__ISOKERN_SAME, rnorm4d, __ISOKERN_XYZW, return 1 / norm4d(x, y, z, w))
__ISOKERN_MATH(__ISOKERN_SAME, norm, __ISOKERN_PARTS, return __isokern::length(count, parts))
__ISOKERN_MATH(__ISOKERN_SAME, rnorm, __ISOKERN_PARTS, return 1 / __isokern::length(count, parts))
// clang-format on

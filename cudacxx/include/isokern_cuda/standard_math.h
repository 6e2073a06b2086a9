// Device overloads of <cmath>, in the global namespace and in std. This must come before any standard header.
#pragma once

#include "operation.h"

// Defines name(float), name(double) and namef, from one body in which T is the type.
#define __ISOKERN_FOR(type, R, name, parameters, ...) \
  __ISOKERN_DEVICE R name parameters(type) {          \
    typedef type T __attribute__((unused));           \
    __VA_ARGS__;                                      \
  }
#define __ISOKERN_SAME(T) T
#define __ISOKERN_INT(T) int
#define __ISOKERN_LONG(T) long
#define __ISOKERN_LONG_LONG(T) long long
#define __ISOKERN_VOID(T) void
#define __ISOKERN_X(T) (T x)
#define __ISOKERN_XY(T) (T x, T y)
#define __ISOKERN_XYZ(T) (T x, T y, T z)
#define __ISOKERN_X_INT(T) (T x, int n)
#define __ISOKERN_X_LONG(T) (T x, long n)
#define __ISOKERN_X_OUT(T) (T x, T * out)
#define __ISOKERN_X_OUT_INT(T) (T x, int* out)
#define __ISOKERN_XY_OUT_INT(T) (T x, T y, int* out)
#define __ISOKERN_MATH(R, name, parameters, ...)                  \
  __ISOKERN_FOR(float, R(float), name, parameters, __VA_ARGS__)   \
  __ISOKERN_FOR(double, R(double), name, parameters, __VA_ARGS__) \
  __ISOKERN_FOR(float, R(float), name##f, parameters, __VA_ARGS__)

// An integer argument counts as a double.
#define __ISOKERN_MATH_OF_ONE(R, name, ...)                                                \
  __ISOKERN_MATH(R, name, __ISOKERN_X, __VA_ARGS__)                                        \
  template <class I>                                                                       \
  __ISOKERN_DEVICE typename __isokern::Only<__is_integral(I), R(double)>::type name(I x) { \
    return name(static_cast<double>(x));                                                   \
  }

#define __ISOKERN_IN_STD(name) \
  namespace std {              \
  using ::name;                \
  using ::name##f;             \
  }
#define __ISOKERN_STD(R, name, parameters, ...) \
  __ISOKERN_MATH(R, name, parameters, __VA_ARGS__) __ISOKERN_IN_STD(name)
#define __ISOKERN_STD_OF_ONE(R, name, ...) __ISOKERN_MATH_OF_ONE(R, name, __VA_ARGS__) __ISOKERN_IN_STD(name)
#define __ISOKERN_UNARY(name, operation) \
  __ISOKERN_STD_OF_ONE(__ISOKERN_SAME, name, return __isokern_op<T>(operation, x))
#define __ISOKERN_BINARY(name, operation) \
  __ISOKERN_STD(__ISOKERN_SAME, name, __ISOKERN_XY, return __isokern_op<T>(operation, x, y))

__ISOKERN_UNARY(sqrt, "sqrt")
__ISOKERN_UNARY(floor, "floor")
__ISOKERN_UNARY(ceil, "ceil")
__ISOKERN_UNARY(trunc, "trunc")
__ISOKERN_UNARY(rint, "rint")
__ISOKERN_UNARY(round, "round")
__ISOKERN_UNARY(exp, "exp")
__ISOKERN_UNARY(exp2, "exp2")
__ISOKERN_UNARY(expm1, "expm1")
__ISOKERN_UNARY(log, "log")
__ISOKERN_UNARY(log2, "log2")
__ISOKERN_UNARY(log10, "log10")
__ISOKERN_UNARY(log1p, "log1p")
__ISOKERN_UNARY(logb, "logb")
__ISOKERN_UNARY(cbrt, "cbrt")
__ISOKERN_UNARY(sin, "sin")
__ISOKERN_UNARY(cos, "cos")
__ISOKERN_UNARY(tan, "tan")
__ISOKERN_UNARY(asin, "asin")
__ISOKERN_UNARY(acos, "acos")
__ISOKERN_UNARY(atan, "atan")
__ISOKERN_UNARY(sinh, "sinh")
__ISOKERN_UNARY(cosh, "cosh")
__ISOKERN_UNARY(tanh, "tanh")
__ISOKERN_UNARY(asinh, "asinh")
__ISOKERN_UNARY(acosh, "acosh")
__ISOKERN_UNARY(atanh, "atanh")
__ISOKERN_UNARY(erf, "erf")
__ISOKERN_UNARY(erfc, "erfc")
__ISOKERN_UNARY(lgamma, "lgamma")
__ISOKERN_UNARY(tgamma, "tgamma")
__ISOKERN_BINARY(pow, "pow")
__ISOKERN_BINARY(hypot, "hypot")
__ISOKERN_BINARY(atan2, "atan2")
__ISOKERN_BINARY(fdim, "fdim")
__ISOKERN_BINARY(nextafter, "nextafter")
__ISOKERN_BINARY(fmod, "fmod")
__ISOKERN_BINARY(remainder, "remainder")
__ISOKERN_BINARY(fmin, "min")
__ISOKERN_BINARY(fmax, "max")
__ISOKERN_BINARY(copysign, "copysign")
__ISOKERN_UNARY(fabs, "abs")
__ISOKERN_UNARY(nearbyint, "rint")

#define __ISOKERN_CLASSIFY(T)                                                 \
  __ISOKERN_DEVICE T abs(T x) { return fabs(x); }                             \
  __ISOKERN_DEVICE bool isnan(T x) { return x != x; }                         \
  __ISOKERN_DEVICE bool isinf(T x) { return fabs(x) == T(__builtin_inff()); } \
  __ISOKERN_DEVICE bool isfinite(T x) { return fabs(x) < T(__builtin_inff()); }
__ISOKERN_CLASSIFY(float)
__ISOKERN_CLASSIFY(double)
#undef __ISOKERN_CLASSIFY
__ISOKERN_DEVICE bool signbit(float x) { return __isokern::bits_as<int>(x) < 0; }
__ISOKERN_DEVICE bool signbit(double x) { return __isokern::bits_as<long long>(x) < 0; }

__ISOKERN_DEVICE int abs(int x) { return __isokern_op<int>("abs", x); }
__ISOKERN_DEVICE long abs(long x) { return __isokern_op<long>("abs", x); }
__ISOKERN_DEVICE long long abs(long long x) { return __isokern_op<long long>("abs", x); }
__ISOKERN_DEVICE long labs(long x) { return abs(x); }
__ISOKERN_DEVICE long long llabs(long long x) { return abs(x); }
__ISOKERN_DEVICE float nanf(const char*) { return __builtin_nanf(""); }
__ISOKERN_DEVICE double nan(const char*) { return __builtin_nan(""); }

namespace std {
using ::abs;
using ::isfinite;
using ::isinf;
using ::isnan;
using ::signbit;
}  // namespace std

// clang-format off
__ISOKERN_STD(__ISOKERN_SAME, fma, __ISOKERN_XYZ, return __isokern_op<T>("fma", x, y, z))
__ISOKERN_STD(__ISOKERN_SAME, ldexp, __ISOKERN_X_INT, return __isokern_op<T>("ldexp", x, T(n)))
__ISOKERN_STD(__ISOKERN_SAME, scalbn, __ISOKERN_X_INT, return __isokern_op<T>("ldexp", x, T(n)))
__ISOKERN_STD(__ISOKERN_SAME, scalbln, __ISOKERN_X_LONG, return __isokern_op<T>("ldexp", x, T(n)))
__ISOKERN_STD_OF_ONE(__ISOKERN_LONG, lrint, return __isokern_op<long>("convert", rint(x)))
__ISOKERN_STD_OF_ONE(__ISOKERN_LONG, lround, return __isokern_op<long>("convert", round(x)))
__ISOKERN_STD_OF_ONE(__ISOKERN_LONG_LONG, llrint, return __isokern_op<long long>("convert", rint(x)))
__ISOKERN_STD_OF_ONE(__ISOKERN_LONG_LONG, llround, return __isokern_op<long long>("convert", round(x)))
__ISOKERN_STD_OF_ONE(__ISOKERN_INT, ilogb,
  return isnan(x) ? -__INT_MAX__ - 1 : __isokern_op<int>("convert", logb(x)))

__ISOKERN_STD(__ISOKERN_SAME, frexp, __ISOKERN_X_OUT_INT,
  const int exponent = x != 0 && isfinite(x) ? ilogb(x) + 1 : 0;
  *out = exponent;
  return ldexp(x, -exponent))

__ISOKERN_STD(__ISOKERN_SAME, modf, __ISOKERN_X_OUT,
  const T whole = trunc(x);
  *out = whole;
  return copysign(isinf(x) ? T(0) : fma(whole, T(-1), x), x))

// Only the quotient's last three bits are wanted, and x modulo 8 y has the same ones.
__ISOKERN_STD(__ISOKERN_SAME, remquo, __ISOKERN_XY_OUT_INT,
  const T divisor = fabs(y), reduced = fmod(fabs(x), 8 * divisor);
  const int quotient = __isokern_op<int>("convert", rint(reduced / divisor - remainder(reduced, divisor) / divisor));
  *out = signbit(x) == signbit(y) ? quotient & 7 : -(quotient & 7);
  return remainder(x, y))
// clang-format on

#undef __ISOKERN_UNARY
#undef __ISOKERN_BINARY

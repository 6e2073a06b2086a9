// Float intrinsics: the quick functions, bit casts, and arithmetic and conversions with a rounding mode.
#pragma once

#include "extra_math.h"
#include "rounding.h"

// CUDA promises only an error bound for these, which the ordinary functions meet.
__ISOKERN_DEVICE float __expf(float x) { return exp(x); }
__ISOKERN_DEVICE float __exp10f(float x) { return exp10(x); }
__ISOKERN_DEVICE float __logf(float x) { return log(x); }
__ISOKERN_DEVICE float __log2f(float x) { return log2(x); }
__ISOKERN_DEVICE float __log10f(float x) { return log10(x); }
__ISOKERN_DEVICE float __sinf(float x) { return sin(x); }
__ISOKERN_DEVICE float __cosf(float x) { return cos(x); }
__ISOKERN_DEVICE float __tanf(float x) { return tan(x); }
__ISOKERN_DEVICE float __tanhf(float x) { return tanh(x); }
__ISOKERN_DEVICE void __sincosf(float x, float* sine, float* cosine) { sincos(x, sine, cosine); }
__ISOKERN_DEVICE float __powf(float x, float y) { return pow(x, y); }
__ISOKERN_DEVICE float __fdividef(float x, float y) { return x / y; }
__ISOKERN_DEVICE float __saturatef(float x) { return fmin(fmax(x, 0.0F), 1.0F); }

__ISOKERN_DEVICE int __float_as_int(float x) { return __isokern::bits_as<int>(x); }
__ISOKERN_DEVICE unsigned __float_as_uint(float x) { return __isokern::bits_as<unsigned>(x); }
__ISOKERN_DEVICE float __int_as_float(int x) { return __isokern::bits_as<float>(x); }
__ISOKERN_DEVICE float __uint_as_float(unsigned x) { return __isokern::bits_as<float>(x); }
__ISOKERN_DEVICE long long __double_as_longlong(double x) { return __isokern::bits_as<long long>(x); }
__ISOKERN_DEVICE double __longlong_as_double(long long x) { return __isokern::bits_as<double>(x); }
__ISOKERN_DEVICE int __double2hiint(double x) { return __double_as_longlong(x) >> 32; }
__ISOKERN_DEVICE int __double2loint(double x) { return __double_as_longlong(x); }
__ISOKERN_DEVICE double __hiloint2double(int high, int low) {
  return __longlong_as_double(static_cast<unsigned long long>(high) << 32 | static_cast<unsigned>(low));
}
__ISOKERN_DEVICE double __int2double_rn(int x) { return x; }
__ISOKERN_DEVICE double __uint2double_rn(unsigned x) { return x; }

#define __ISOKERN_TO_INTEGERS(F, mode, whole)                                                                \
  __ISOKERN_DEVICE int __##F##2int_##mode(F x) { return __isokern_op<int>("convert", whole(x)); }            \
  __ISOKERN_DEVICE unsigned __##F##2uint_##mode(F x) {                                                       \
    return __isokern_op<unsigned>("convert.u", whole(x));                                                    \
  }                                                                                                          \
  __ISOKERN_DEVICE long long __##F##2ll_##mode(F x) { return __isokern_op<long long>("convert", whole(x)); } \
  __ISOKERN_DEVICE unsigned long long __##F##2ull_##mode(F x) {                                              \
    return __isokern_op<unsigned long long>("convert.u", whole(x));                                          \
  }

#define __ISOKERN_FROM_INTEGER(name, I, F, mode) \
  __ISOKERN_DEVICE F __##name##2##F##_##mode(I x) { return __isokern::from_integer<__isokern::mode, F>(x); }

#define __ISOKERN_ARITHMETIC(letter, F, mode)                                                                \
  __ISOKERN_DEVICE F __##letter##add_##mode(F a, F b) { return __isokern::sum<__isokern::mode>(a, b); }      \
  __ISOKERN_DEVICE F __##letter##sub_##mode(F a, F b) { return __isokern::sum<__isokern::mode>(a, -b); }     \
  __ISOKERN_DEVICE F __##letter##mul_##mode(F a, F b) { return __isokern::product<__isokern::mode>(a, b); }  \
  __ISOKERN_DEVICE F __##letter##div_##mode(F a, F b) { return __isokern::quotient<__isokern::mode>(a, b); } \
  __ISOKERN_DEVICE F __##letter##rcp_##mode(F x) { return __isokern::quotient<__isokern::mode>(F(1), x); }   \
  __ISOKERN_DEVICE F __##letter##sqrt_##mode(F x) { return __isokern::root<__isokern::mode>(x); }

#define __ISOKERN_ROUNDING_MODE(mode, whole)                                                                 \
  __ISOKERN_TO_INTEGERS(float, mode, whole)                                                                  \
  __ISOKERN_TO_INTEGERS(double, mode, whole)                                                                 \
  __ISOKERN_FROM_INTEGER(int, int, float, mode)                                                              \
  __ISOKERN_FROM_INTEGER(uint, unsigned, float, mode)                                                        \
  __ISOKERN_FROM_INTEGER(ll, long long, float, mode)                                                         \
  __ISOKERN_FROM_INTEGER(ull, unsigned long long, float, mode)                                               \
  __ISOKERN_FROM_INTEGER(ll, long long, double, mode)                                                        \
  __ISOKERN_FROM_INTEGER(ull, unsigned long long, double, mode)                                              \
  __ISOKERN_ARITHMETIC(f, float, mode)                                                                       \
  __ISOKERN_ARITHMETIC(d, double, mode)                                                                      \
  __ISOKERN_DEVICE float __double2float_##mode(double x) { return __isokern::narrowed<__isokern::mode>(x); } \
  __ISOKERN_DEVICE float __fmaf_##mode(float a, float b, float c) {                                          \
    return __isokern::fused<__isokern::mode>(a, b, c);                                                       \
  }

__ISOKERN_ROUNDING_MODE(rn, rint)
__ISOKERN_ROUNDING_MODE(rz, trunc)
__ISOKERN_ROUNDING_MODE(ru, ceil)
__ISOKERN_ROUNDING_MODE(rd, floor)

#undef __ISOKERN_ROUNDING_MODE
#undef __ISOKERN_ARITHMETIC
#undef __ISOKERN_FROM_INTEGER
#undef __ISOKERN_TO_INTEGERS

__ISOKERN_DEVICE double __fma_rn(double a, double b, double c) { return fma(a, b, c); }
__ISOKERN_DEVICE float __frsqrt_rn(float x) { return static_cast<float>(1 / sqrt(static_cast<double>(x))); }

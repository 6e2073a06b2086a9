// Directed rounding. The IR rounds only to the nearest, so each function finds the sign of that error
// exactly, and steps to the next float if the mode asks. Sums are written with fma, which no product can be
// fused into.
#pragma once

#include "standard_math.h"

namespace __isokern {

// `excess` has the sign of the true result less `nearest`. It is 0 or NaN if they are equal.
template <Rounding mode, class F, class E>
__ISOKERN_DEVICE F directed(F nearest, E excess) {
  const bool rise = excess > 0 && (mode == ru || (mode == rz && nearest < 0));
  const bool fall = excess < 0 && (mode == rd || (mode == rz && nearest > 0));
  return rise || fall ? nextafter(nearest, F(rise ? __builtin_inff() : -__builtin_inff())) : nearest;
}

template <class F>
__ISOKERN_DEVICE F plus(F a, F b) {
  return fma(a, F(1), b);
}

template <Rounding mode, class F>
__ISOKERN_DEVICE F sum(F a, F b) {
  if (mode == rn) return plus(a, b);
  // Rounding down, x - x is -0.
  const F nearest = mode == rd ? -plus(-a, -b) : plus(a, b);
  const bool ordered = fabs(a) >= fabs(b);
  return directed<mode>(nearest, plus(ordered ? b : a, plus(ordered ? a : b, -nearest)));
}

// The error is found among numbers near 1, where it cannot underflow.
template <Rounding mode, class F>
__ISOKERN_DEVICE F product(F a, F b) {
  const F nearest = fma(a, b, F(-0.0));
  if (mode == rn) return nearest;
  int a_exponent, b_exponent;
  const F a_fraction = frexp(a, &a_exponent), b_fraction = frexp(b, &b_exponent);
  return directed<mode>(nearest, fma(a_fraction, b_fraction, -ldexp(nearest, -a_exponent - b_exponent)));
}

// --use_fast_math approximates f32 division and roots, so they then go by way of f64.
#ifdef __USE_FAST_MATH__
template <class F>
using Exact = double;
#else
template <class F>
using Exact = F;
#endif

template <Rounding mode, class F>
__ISOKERN_DEVICE F quotient(F a, F b) {
  const F nearest = F(Exact<F>(a) / b);
  if (mode == rn) return nearest;
  int a_exponent, b_exponent;
  const F a_fraction = frexp(a, &a_exponent), b_fraction = frexp(b, &b_exponent);
  const F left = fma(-ldexp(nearest, b_exponent - a_exponent), b_fraction, a_fraction);
  return directed<mode>(nearest, b < 0 ? -left : left);
}

template <Rounding mode, class F>
__ISOKERN_DEVICE F root(F x) {
  const F nearest = F(sqrt(Exact<F>(x)));
  if (mode == rn) return nearest;
  int exponent;
  const F fraction = frexp(nearest, &exponent);
  return directed<mode>(nearest, fma(-fraction, fraction, ldexp(x, -2 * exponent)));
}

template <Rounding mode>
__ISOKERN_DEVICE float narrowed(double x) {
  const float nearest = static_cast<float>(x);
  return mode == rn ? nearest : directed<mode>(nearest, (x > nearest) - (x < nearest));
}

// The product is exact in f64, and rounding twice in one direction is the same as once.
template <Rounding mode>
__ISOKERN_DEVICE float fused(float a, float b, float c) {
  if (mode == rn) return fma(a, b, c);
  return narrowed<mode>(sum<mode, double>(product<rn, double>(a, b), c));
}

template <Rounding mode, class F, class I>
__ISOKERN_DEVICE F from_integer(I x) {
  const F nearest = static_cast<F>(x);
  if (mode == rn) return nearest;
  constexpr bool is_signed = I(-1) < 0;
  constexpr F past_largest = F(1ULL << (8 * sizeof(I) - 1)) * (is_signed ? 1 : 2);
  const I back = is_signed ? __isokern_op<I>("convert", nearest) : __isokern_op<I>("convert.u", nearest);
  return directed<mode>(nearest, nearest == past_largest ? -1 : (x > back) - (x < back));
}

}  // namespace __isokern

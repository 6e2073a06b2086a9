// <cmath> and a few functions more, for both sides. A plain argument gives the same bits as a traced one.
// docs/math.md has the error bounds and the special values.
#pragma once

#include "isokern/lang/primitives.hpp"

namespace isokern {

#define ISOKERN_UNARY_FUNCTION(name)                                             \
  template <Number X>                                                            \
  auto name(const X& x) {                                                        \
    return detail::library_function(#name, ik_##name##_f32, ik_##name##_f64, x); \
  }

#define ISOKERN_BINARY_FUNCTION(name)                                               \
  template <Number A, Number B>                                                     \
  auto name(const A& a, const B& b) {                                               \
    return detail::library_function(#name, ik_##name##_f32, ik_##name##_f64, a, b); \
  }

// clang-format off
#define ISOKERN_CMATH_OF_ONE(X) \
  X(exp) X(exp2) X(exp10) X(expm1) X(log) X(log2) X(log10) X(log1p) X(cbrt) X(sin) X(cos) X(tan) \
  X(asin) X(acos) X(atan) X(sinh) X(cosh) X(tanh) X(asinh) X(acosh) X(atanh) X(round) X(logb) X(erf) \
  X(erfc) X(lgamma) X(tgamma)
#define ISOKERN_MATH_BEYOND_CMATH(X) \
  X(erfinv) X(erfcinv) X(digamma) X(normal_pdf) X(normal_log_pdf) X(normal_cdf) X(normal_log_cdf) \
  X(normal_quantile)
#define ISOKERN_MATH_OF_ONE(X) ISOKERN_CMATH_OF_ONE(X) ISOKERN_MATH_BEYOND_CMATH(X)
#define ISOKERN_MATH_OF_TWO(X) \
  X(pow) X(hypot) X(atan2) X(fdim) X(nextafter) X(fmod) X(remainder)
// clang-format on

// Lookup by argument ignores a using-directive. So a user's own normal_cdf(x) does not compete with this one.
namespace beyond_cmath {
ISOKERN_MATH_BEYOND_CMATH(ISOKERN_UNARY_FUNCTION)
}  // namespace beyond_cmath
using namespace beyond_cmath;

ISOKERN_CMATH_OF_ONE(ISOKERN_UNARY_FUNCTION)
ISOKERN_MATH_OF_TWO(ISOKERN_BINARY_FUNCTION)

#undef ISOKERN_UNARY_FUNCTION
#undef ISOKERN_BINARY_FUNCTION

// On the host, whatever follows leaves to the library all arithmetic that the float mode could change.

template <Number X, Integer N>
auto ldexp(const X& x, const N& n) {
  using T = detail::Real<X>;
  if constexpr (detail::any_traced<X, N>) {
    return detail::apply<T>("ldexp", x, n);
  } else if constexpr (std::same_as<T, float>) {
    return ik_ldexp_f32(x, isokern::cast<int>(static_cast<double>(n)));
  } else {
    return ik_ldexp_f64(static_cast<double>(x), isokern::cast<int>(static_cast<double>(n)));
  }
}

// INT_MIN for zero and NaN, and INT_MAX for an infinity.
template <Number X>
Like<X, int> ilogb(const X& x) {
  return isokern::select(isokern::isnan(x), (std::numeric_limits<int>::min)(),
                         isokern::cast<int>(isokern::logb(x)));
}

template <Number X>
auto frexp(const X& x, Like<X, int>* exponent) {
  const auto scale = isokern::logb(x);
  const Like<X, int> found = isokern::cast<int>(isokern::select(isokern::isfinite(scale), scale + 1, 0));
  const auto fraction = isokern::ldexp(x, -found);
  if (exponent != nullptr) *exponent = found;
  return fraction;
}

template <Number X>
auto modf(const X& x, Like<X, detail::Real<X>>* whole) {
  using T = detail::Real<X>;
  const auto found = isokern::trunc(x);
  const auto fraction = isokern::copysign(
      isokern::select(isokern::isinf(x), T{0}, isokern::fma(found, T{-1}, isokern::cast<T>(x))), x);
  if (whole != nullptr) *whole = found;
  return fraction;
}

// The quotient has its sign and its lowest three bits.
template <Number X, Number Y>
auto remquo(const X& x, const Y& y, detail::ResultOf<int, X, Y>* quotient) {
  using Real = detail::ResultOf<detail::Real<X, Y>, X, Y>;
  using Int = detail::ResultOf<int, X, Y>;
  const Real a = isokern::cast<Real>(x), b = isokern::cast<Real>(y);
  const Real low_part = isokern::fmod(a, isokern::ldexp(b, 3)), rest = isokern::remainder(low_part, b);
  Int exponent = 0;
  const Real divisor = isokern::frexp(b, &exponent);
  const Real multiple = isokern::ldexp(low_part, -exponent) - isokern::ldexp(rest, -exponent);
  if (quotient != nullptr) *quotient = isokern::cast<int>(isokern::round(multiple / divisor)) % 8;
  return rest;
}

template <Number X, Number Y, Number Z>
auto hypot(const X& x, const Y& y, const Z& z) {
  return isokern::hypot(isokern::hypot(isokern::cast<detail::Real<X, Y, Z>>(x), y), z);
}

template <Number X>
Like<X, bool> isnormal(const X& x) {
  return isokern::isfinite(x) &&
         isokern::abs(isokern::cast<detail::Real<X>>(x)) >= (std::numeric_limits<detail::Real<X>>::min)();
}

// These saturate, as ik::cast does.
template <Number X>
Like<X, long long> llround(const X& x) {
  return isokern::cast<long long>(isokern::round(x));
}

template <Number X>
Like<X, long> lround(const X& x) {
  return isokern::cast<long>(isokern::round(x));
}

template <Number X>
Like<X, long long> llrint(const X& x) {
  return isokern::cast<long long>(isokern::rint(x));
}

template <Number X>
Like<X, long> lrint(const X& x) {
  return isokern::cast<long>(isokern::rint(x));
}

// <cmath>'s other names for what Isokern has.
template <Number X>
auto fabs(const X& x) {
  return isokern::abs(isokern::cast<detail::Real<X>>(x));
}

template <Number A, Number B>
auto fmin(const A& a, const B& b) {
  return (isokern::min)(isokern::cast<detail::Real<A, B>>(a), b);
}

template <Number A, Number B>
auto fmax(const A& a, const B& b) {
  return (isokern::max)(isokern::cast<detail::Real<A, B>>(a), b);
}

template <Number X>
auto nearbyint(const X& x) {
  return isokern::rint(x);
}

template <Number X, Integer N>
auto scalbn(const X& x, const N& n) {
  return isokern::ldexp(x, n);
}

}  // namespace isokern

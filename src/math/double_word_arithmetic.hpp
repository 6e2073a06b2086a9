// Arithmetic on pairs of words. A result's high word is what plain arithmetic on the high words would give,
// so it overflows in the usual way, and its low word may be a few ulps of that.
#pragma once

#include "math/mul_add.hpp"

namespace isokern::math {

template <class F>
DoubleWord<F> two_words(const std::array<ScalarOf<F>, 2>& parts) {
  return {parts[0], parts[1]};
}

template <class F>
DoubleWord<F> normalised(const DoubleWord<F>& x) {
  return exact_ordered_sum(x.high, x.low);
}

// The low word beside an infinity is NaN.
template <class F>
F rounded(const DoubleWord<F>& x) {
  return select(isfinite(x.high), x.high + x.low, x.high);
}

template <class F>
DoubleWord<F> choose(const Like<F, bool>& condition, const DoubleWord<F>& a,
                     const std::type_identity_t<DoubleWord<F>>& b) {
  return {select(condition, a.high, b.high), select(condition, a.low, b.low)};
}

// The factor is a power of two, of either sign.
template <class F>
DoubleWord<F> scaled(const DoubleWord<F>& x, const std::type_identity_t<F>& factor) {
  return {x.high * factor, x.low * factor};
}

template <class F>
DoubleWord<F> operator-(const DoubleWord<F>& x) {
  return {-x.high, -x.low};
}

template <class F>
DoubleWord<F> operator+(const DoubleWord<F>& a, const std::type_identity_t<F>& b) {
  const DoubleWord<F> sum = exact_sum(a.high, b);
  return {sum.high, sum.low + a.low};
}

template <class F>
DoubleWord<F> operator+(const DoubleWord<F>& a, const DoubleWord<F>& b) {
  const DoubleWord<F> sum = exact_sum(a.high, b.high);
  return {sum.high, sum.low + (a.low + b.low)};
}

template <class F>
DoubleWord<F> operator*(const DoubleWord<F>& a, const std::type_identity_t<F>& b) {
  const DoubleWord<F> product = exact_product(a.high, b);
  return {product.high, mul_add(a.low, b, product.low)};
}

template <class F>
DoubleWord<F> operator*(const DoubleWord<F>& a, const DoubleWord<F>& b) {
  const DoubleWord<F> product = a * b.high;
  return {product.high, mul_add(a.high, b.low, product.low)};
}

// With one division, so 1 / b must not overflow.
template <class F>
DoubleWord<F> operator/(const DoubleWord<F>& a, const DoubleWord<F>& b) {
  const F inverse = ScalarOf<F>{1} / b.high;
  const F quotient = a.high * inverse;
  const F minus_quotient = -quotient;
  const F rest = mul_add(minus_quotient, b.high, a.high);
  return {quotient, (rest + mul_add(minus_quotient, b.low, a.low)) * inverse};
}

template <class F>
DoubleWord<F> reciprocal(const F& x) {
  const F inverse = ScalarOf<F>{1} / x;
  return {inverse, mul_add<F>(-inverse, x, ScalarOf<F>{1}) * inverse};
}

template <class F>
DoubleWord<F> square_root(const DoubleWord<F>& x) {
  const F root = sqrt(x.high);
  // The addend keeps the root of zero from dividing by it.
  const F twice = mul_add(root, 2, std::numeric_limits<ScalarOf<F>>::min());
  return {root, (mul_add<F>(-root, root, x.high) + x.low) / twice};
}

// A polynomial whose first M coefficients have second words. Their steps of Horner's rule keep their errors.
template <class F, std::size_t N, std::size_t M>
DoubleWord<F> extended_polynomial(const F& x, const std::array<ScalarOf<F>, N>& highs,
                                  const std::array<ScalarOf<F>, M>& lows) {
  const auto coefficient = [&](std::size_t i) { return DoubleWord<F>{highs[i], lows[i]}; };
  DoubleWord<F> sum = exact_product(polynomial<M>(x, highs), x) + coefficient(M - 1);
  for (std::size_t i = M - 1; i > 0; --i) sum = sum * x + coefficient(i - 1);
  return sum;
}

}  // namespace isokern::math

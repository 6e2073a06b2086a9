// The relatives of exp.
#pragma once

#include "math/extended_exp.hpp"

namespace isokern::math {

template <class F>
F exp2(const F& x) {
  using T = ScalarOf<F>;
  constexpr T bias = Format<F>::bias;
  const F shifted = x + integer_shift<F>;
  const F r = x - (shifted - integer_shift<F>);
  F result = add_to_exponent(mul_add(polynomial(r, Coefficients<T>::exp2_tail), r, T{1}), shifted);
  when(!(abs(x) <= bias - 1), [&] {
    const F small = select(x < -bias - Format<F>::fraction_width, T{0}, round_to_subnormal(result));
    const F large = select(x < bias + 1, result, x + Format<F>::infinity);
    result = select(x < T{0}, small, large);
  });
  return result;
}

template <class F>
F exp10(const F& x) {
  return rounded_exp(two_words<F>(Coefficients<ScalarOf<F>>::ln10) * x);
}

// exp(x) - 1 = (2^k - 1) + 2^k r + 2^k rest. exp(x) must be normal, and the result is not normalised.
template <class F>
DoubleWord<F> extended_expm1(const F& x) {
  using T = ScalarOf<F>;
  const F shifted = shifted_exponent(x);
  const auto [r, r_low] = minus_doublings<F>({x, T{0}}, shifted - integer_shift<F>);
  const F tail = polynomial(r, Coefficients<T>::expm1_tail);
  const F rest = mul_add(mul_add(tail, r, r_low), r, r_low);
  const F scale = add_to_exponent<F>(T{1}, shifted);
  const DoubleWord<F> whole = exact_ordered_sum<F>(scale, T{-1});
  const F linear = mul_add(scale, r, whole.high);
  const F linear_error = mul_add(scale, r, whole.high - linear);
  return {linear, mul_add(scale, rest, linear_error + whole.low)};
}

template <class F>
F expm1(const F& x) {
  using T = ScalarOf<F>;
  const DoubleWord<F> parts = extended_expm1(x);
  F result = select(x == T{0}, x, parts.high + parts.low);
  when(!(abs(x) <= Coefficients<T>::exp_normal_limit), [&] { result = math::exp(x) - T{1}; });
  return result;
}

}  // namespace isokern::math

// The exponential of an argument in two words.
#pragma once

#include "math/double_word_arithmetic.hpp"
#include "math/exp.hpp"

namespace isokern::math {

// x - k ln 2
template <class F>
DoubleWord<F> minus_doublings(const DoubleWord<F>& x, const F& k) {
  using C = Coefficients<ScalarOf<F>>;
  const F exact = mul_add(k, -C::ln2_high, x.high);
  return exact_ordered_sum(exact, mul_add(k, -C::ln2_low, x.low));
}

// exp(x - k ln 2), to a fraction of an ulp. The low word is up to a twentieth of the high one.
template <class F>
DoubleWord<F> exp_of_remainder(const DoubleWord<F>& x, const F& k) {
  using T = ScalarOf<F>;
  using C = Coefficients<T>;
  const auto [r, r_low] = minus_doublings(x, k);
  const DoubleWord<F> linear = exact_ordered_sum<F>(T{1}, r);
  const F tail = polynomial(r, C::exp_tail);
  const F correction = mul_add(r_low, linear.high, linear.low);
  return {linear.high, mul_add(tail, r * r, correction)};
}

// x 2^k, in two steps so that it can overflow or be subnormal. A NaN stays one.
template <class F>
F scale_in_halves(const F& x, const F& k) {
  using T = ScalarOf<F>;
  const F first = mul_add(k, T{0.5}, integer_shift<F>);
  const F second = k - (first - integer_shift<F>)+integer_shift<F>;
  const F halfway = x * add_to_exponent<F>(T{1}, first);
  return halfway * add_to_exponent<F>(T{1}, second);
}

// significand 2^k, where k was taken from `exponent`. The significand must be between 2^-10 and 2.
template <class F>
F restore_doublings(const F& significand, const F& shifted, const F& exponent) {
  using T = ScalarOf<F>;
  using C = Coefficients<T>;
  F result = add_to_exponent(significand, shifted);
  when(!(abs(exponent) < C::exp_normal_limit - 8), [&] {
    const F saturated = select(exponent < T{0}, T{0}, Format<F>::infinity);
    const F k = shifted - integer_shift<F>;
    result = select(abs(exponent) > C::exp_zero_limit, saturated, scale_in_halves(significand, k));
  });
  return result;
}

template <class F>
F rounded_exp(const DoubleWord<F>& x) {
  const F shifted = shifted_exponent(x.high);
  const DoubleWord<F> parts = exp_of_remainder<F>(x, shifted - integer_shift<F>);
  return restore_doublings<F>(parts.high + parts.low, shifted, x.high);
}

// factor exp(x), for a factor between 2^-9 and 1.
template <class F>
F times_exp(const DoubleWord<F>& factor, const DoubleWord<F>& x) {
  const F shifted = shifted_exponent(x.high);
  const DoubleWord<F> product = normalised(exp_of_remainder<F>(x, shifted - integer_shift<F>)) * factor;
  return restore_doublings<F>(product.high + product.low, shifted, x.high);
}

}  // namespace isokern::math

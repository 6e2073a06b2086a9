// pow(x, y) = exp(y log |x|). The exponential magnifies the logarithm's error by up to 104 (f32) or 745
// (f64), so the logarithm has a second word.
#pragma once

#include "math/exp.hpp"
#include "math/log.hpp"

namespace isokern::math {

// log(1 + f) = u + u^3 / 12 + u^5 / 80 + ..., where u = f / (1 + f / 2).
template <class F>
DoubleWord<F> extended_log1p(const F& f) {
  using T = ScalarOf<F>;
  using C = Coefficients<T>;
  const F half_f = f * T{0.5};
  const F inverse = T{1} / (half_f + T{1});
  const F u = f * inverse;
  const F u_low = mul_add(half_f, -u, f - u) * inverse;

  const DoubleWord<F> square = exact_product(u, u);
  DoubleWord<F> cube = exact_product(square.high, u);
  cube.low = mul_add(square.low, u, cube.low);

  const F tail = polynomial(square.high, C::pow_log_tail);
  const F factor = mul_add(tail, square.high, C::pow_log_cubic[0]);
  const F factor_error = mul_add(tail, square.high, C::pow_log_cubic[0] - factor);
  const F factor_low = factor_error + mul_add(tail, square.low, C::pow_log_cubic[1]);

  const DoubleWord<F> term = exact_product(cube.high, factor);
  const F term_low = mul_add(cube.low, factor, mul_add(cube.high, factor_low, term.low));
  const F slope = polynomial(square.high, std::array{T{1}, T{0.25}, T{0.0625}});
  const DoubleWord<F> sum = exact_ordered_sum(u, term.high);
  return {sum.high, sum.low + mul_add(u_low, slope, term_low)};
}

// The high word is right for zero, infinity and NaN too.
template <class F>
DoubleWord<F> extended_log(const F& x) {
  using C = Coefficients<ScalarOf<F>>;
  const auto [k, f] = split_for_log(x, C::pow_log_lowest);
  const DoubleWord<F> log1p = extended_log1p(f);
  const DoubleWord<F> sum = exact_ordered_sum<F>(k * C::ln2_high, log1p.high);
  return {sum.high, mul_add(k, C::ln2_low, sum.low + log1p.low)};
}

// exp(x - k ln 2), with little more error than its last rounding.
template <class F>
F exp_of_remainder(const DoubleWord<F>& x, const F& k) {
  using T = ScalarOf<F>;
  using C = Coefficients<T>;
  const F exact = mul_add(k, -C::ln2_high, x.high);
  const auto [r, r_low] = exact_ordered_sum(exact, mul_add(k, -C::ln2_low, x.low));
  const DoubleWord<F> linear = exact_ordered_sum<F>(T{1}, r);
  const F tail = polynomial(r, C::exp_tail);
  const F correction = mul_add(r_low, linear.high, linear.low);
  return linear.high + mul_add(tail, r * r, correction);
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

// pow(x, y) from exp(y log |x|), by the rules of C's Annex F.
template <class F>
F apply_pow_rules(const F& x, const F& y, const F& magnitude) {
  using T = ScalarOf<F>;
  const F half_y = y * T{0.5};
  const auto y_is_whole = trunc(y) == y;
  const auto y_is_odd = y_is_whole && trunc(half_y) != half_y;
  const F with_sign = select(y_is_odd, flip_sign(magnitude, bits_of(x)), magnitude);
  const auto is_complex = !y_is_whole && x < T{0} && x > -Format<F>::infinity;
  const auto is_one = y == T{0} || x == T{1} || (x == T{-1} && isinf(y));
  return select(is_one, T{1}, select(is_complex, Format<F>::nan, with_sign));
}

template <class F>
F pow(const F& x, const F& y) {
  using T = ScalarOf<F>;
  using C = Coefficients<T>;
  const DoubleWord<F> log_x = extended_log<F>(abs(x));
  DoubleWord<F> exponent = exact_product(y, log_x.high);
  exponent.low = mul_add(y, log_x.low, exponent.low);

  const F shifted = shifted_exponent(exponent.high);
  const F k = shifted - integer_shift<F>;
  const F significand = exp_of_remainder(exponent, k);

  F result = add_to_exponent(significand, shifted);
  // The margin leaves room for the low word.
  when(x < T{0} || !(abs(exponent.high) < C::exp_normal_limit - 1), [&] {
    const F saturated = select(exponent.high < T{0}, T{0}, Format<F>::infinity);
    const F scaled = scale_in_halves(significand, k);
    result = apply_pow_rules<F>(x, y, select(abs(exponent.high) > C::exp_zero_limit, saturated, scaled));
  });
  return result;
}

}  // namespace isokern::math

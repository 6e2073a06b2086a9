// pow(x, y) = exp(y log |x|). The exponential magnifies the logarithm's error by up to 104 (f32) or 745
// (f64), so the logarithm has a second word.
#pragma once

#include "math/extended_exp.hpp"
#include "math/extended_log.hpp"

namespace isokern::math {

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
  const DoubleWord<F> parts = exp_of_remainder(exponent, k);
  const F significand = parts.high + parts.low;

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

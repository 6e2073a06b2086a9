// The logarithm in two words, with some ten bits more than one holds.
#pragma once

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

}  // namespace isokern::math

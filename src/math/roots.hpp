// cbrt and hypot.
#pragma once

#include "math/exp.hpp"
#include "math/log.hpp"

namespace isokern::math {

// With |x| = 2^(3 q) m, Newton's method refines a guess at m^(-1/3). That needs no division.
template <class F>
F cbrt(const F& x) {
  using T = ScalarOf<F>;
  using C = Coefficients<T>;
  constexpr T third = T{1} / 3;
  const auto [k, f] = split_for_log<F>(abs(x), C::log_lowest);
  const F shifted_q = mul_add(k, third, integer_shift<F>);
  const F j = mul_add<F>(shifted_q - integer_shift<F>, T{-3}, k);
  const F m = add_to_exponent<F>(f + T{1}, j + integer_shift<F>);

  F inverse = polynomial(f, C::inverse_cbrt) * polynomial(j, C::inverse_cbrt_of_2);
  if constexpr (!Single<F>) {
    const F shortfall = mul_add<F>(inverse * inverse, inverse * -m, T{1});
    inverse = mul_add<F>(inverse * third, shortfall, inverse);
  }
  const F inverse_square = inverse * inverse;
  const F root = m * inverse_square;
  const DoubleWord<F> square = exact_product(root, root);
  const F residual = mul_add(square.low, -root, mul_add(square.high, -root, m));
  const F magnitude = add_to_exponent(mul_add(residual, inverse_square * third, root), shifted_q);
  return select(isfinite(k), flip_sign(magnitude, bits_of(x)), x);
}

template <class F>
F hypot(const F& x, const F& y) {
  using Layout = Format<F>;
  const F a = abs(x), b = abs(y);
  const F small = select(a < b, a, b), large = select(a < b, b, a);
  const auto length = [](const F& p, const F& q) -> F { return sqrt(mul_add(p, p, q * q)); };

  constexpr int limit = Layout::bias / 3, lift = 2 * limit + 4;
  F result = length(large, small);
  when(!(large > Layout::two_to(-limit) && large + small < Layout::two_to(limit)), [&] {
    const auto is_tiny = large < 1;
    const F scale = select(is_tiny, Layout::two_to(lift), Layout::two_to(-lift));
    const F unscale = select(is_tiny, Layout::two_to(-lift), Layout::two_to(lift));
    result = select(isinf(x) || isinf(y), Layout::infinity, length(large * scale, small * scale) * unscale);
  });
  return result;
}

}  // namespace isokern::math

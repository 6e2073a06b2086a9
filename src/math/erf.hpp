// erf(x) = 1 - exp(g), where g = log(erfc(x)) is close to a polynomial. One formula covers every x, so lanes
// never diverge.
#pragma once

#include "math/exp.hpp"

namespace isokern::math {

// Keeps its relative accuracy as g goes to zero. exp(g) must be normal.
template <class F>
F one_minus_exp(const DoubleWord<F>& g) {
  using T = ScalarOf<F>;
  using C = Coefficients<T>;
  const F shifted = shifted_exponent(g.high);
  const F k = shifted - integer_shift<F>;
  const F r = mul_add(k, -C::ln2, g.high);
  const F r_low = mul_add(k, -C::ln2_error, g.low);
  const F tail = polynomial(r, C::exp_tail);
  // exp(r + r_low) = 1 + r + rest
  const F rest = mul_add(mul_add(tail, r, r_low), r, r_low);
  const F minus_scale = add_to_exponent<F>(T{-1}, shifted);
  const F whole = minus_scale + T{1};
  const F linear = mul_add(minus_scale, r, whole);
  const F linear_error = mul_add(minus_scale, r, whole - linear);
  return linear + mul_add(minus_scale, rest, linear_error);
}

template <class F>
F erf(const F& x) {
  using C = Coefficients<ScalarOf<F>>;
  const F size = abs(x);
  const F a = select(size > C::erf_one_limit, C::erf_one_limit, size);
  // g = -a + a q: the leading term is exact, so q's rounding errors count for less.
  const F q = polynomial(a, C::erf_exponent);
  const F minus_a = -a;
  const F g = mul_add(a, q, minus_a);
  const F magnitude = one_minus_exp<F>({g, mul_add(a, q, minus_a - g)});
  return flip_sign(magnitude, bits_of(x));
}

}  // namespace isokern::math

// The inverses of erf, erfc and the normal distribution. In w = -log(1 - x^2) they are nearly polynomials, as
// Giles observed.
#pragma once

#include "math/double_word_arithmetic.hpp"
#include "math/log.hpp"

namespace isokern::math {

// erfinv(x) = leading * factor
template <class F>
struct InverseErf {  // NOLINT(bugprone-exception-escape): moving a Value copies it
  DoubleWord<F> leading;
  DoubleWord<F> factor;

  F product() const { return flip_sign<F>(abs(rounded(leading * factor)), bits_of(leading.high)); }
};

// `gap` is 1 - x^2, which the caller can find without cancellation.
template <class F>
InverseErf<F> inverse_erf(const DoubleWord<F>& x, const F& gap) {
  using T = ScalarOf<F>;
  using C = Coefficients<T>;
  const F w = -math::log(gap);
  InverseErf<F> result{x, extended_polynomial(w, C::erfinv_centre, C::erfinv_centre_low)};
  when(w > C::erfinv_centre_limit, [&] {
    const F root = sqrt(w);
    result.leading = {flip_sign(root, bits_of(x.high)), T{0}};
    result.factor =
        exact_ordered_sum<F>(T{1}, polynomial<0, F>(T{1} / sqrt(root) - T{0.375}, C::erfinv_tail));
  });
  return result;
}

template <class F>
F erfinv(const F& x) {
  using T = ScalarOf<F>;
  return inverse_erf<F>({x, T{0}}, mul_add<F>(-x, x, T{1})).product();
}

template <class F>
F erfcinv(const F& given) {
  const F q = at_most(given, 3);  // so that doubling it cannot overflow
  return inverse_erf(exact_ordered_sum<F>(1, -q), mul_add<F>(-q, q, q + q)).product();
}

template <class F>
F normal_quantile(const F& p) {
  const F q = 2 * at_most(p, 2);
  InverseErf<F> result = inverse_erf(exact_ordered_sum<F>(-1, q), mul_add<F>(-q, q, q + q));
  result.factor = result.factor * two_words<F>(Coefficients<ScalarOf<F>>::sqrt2);
  return result.product();
}

}  // namespace isokern::math

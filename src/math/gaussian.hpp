// erfc and the normal distribution. The square in the exponent is exact, so the far tails stay accurate.
#pragma once

#include "math/extended_exp.hpp"
#include "math/logarithms.hpp"

namespace isokern::math {

// erfc(a) = (1 - s) exp(correction - a^2), where s = a / (a + 2).
template <class F>
struct TailParts {  // NOLINT(bugprone-exception-escape): moving a Value copies it
  DoubleWord<F> one_minus_s;
  DoubleWord<F> s;
  DoubleWord<F> correction;
};

// For a = 2 size / knee. Past the cap, a^2 leaves nothing of these parts to be seen.
template <class F>
TailParts<F> tail_parts(const F& size, const DoubleWord<F>& knee) {
  using T = ScalarOf<F>;
  using C = Coefficients<T>;
  const DoubleWord<F> rest =
      knee / (knee + at_most(size, Format<F>::two_to(Format<F>::fraction_width / 2 + 6)));
  const DoubleWord<F> s = -rest + T{1};
  const F t = (s.high - T{0.5}) + s.low;
  const F varying = polynomial<1>(t, C::erfc_exponent);
  const F low = mul_add(varying, t, C::erfc_exponent_low[0]);
  return {rest, s, s * exact_ordered_sum<F>(C::erfc_exponent[0], low)};
}

template <class F>
TailParts<F> normal_tail_parts(const F& size) {
  return tail_parts(size, scaled(two_words<F>(Coefficients<ScalarOf<F>>::sqrt2), 2));
}

// -x^2 / 2
template <class F>
DoubleWord<F> normal_exponent(const F& x) {
  return exact_product(x, x * ScalarOf<F>{-0.5});
}

// The probability beyond |x|.
template <class F>
F normal_tail(const F& x, const TailParts<F>& parts) {
  return times_exp(scaled(parts.one_minus_s, ScalarOf<F>{0.5}), normal_exponent(x) + parts.correction);
}

template <class F>
F erfc(const F& x) {
  using T = ScalarOf<F>;
  const TailParts<F> parts = tail_parts<F>(abs(x), {T{2}, T{0}});
  const F tail = times_exp(parts.one_minus_s, exact_product(x, -x) + parts.correction);
  return select(x < T{0}, T{2} - tail, tail);
}

template <class F>
F normal_pdf(const F& x) {
  return times_exp(two_words<F>(Coefficients<ScalarOf<F>>::inverse_sqrt_two_pi), normal_exponent(x));
}

template <class F>
F normal_log_pdf(const F& x) {
  return rounded(normal_exponent(x) + -two_words<F>(Coefficients<ScalarOf<F>>::log_sqrt_two_pi));
}

template <class F>
F normal_cdf(const F& x) {
  using T = ScalarOf<F>;
  const F tail = normal_tail(x, normal_tail_parts<F>(abs(x)));
  return select(x > T{0}, T{1} - tail, tail);
}

template <class F>
F normal_log_cdf(const F& x) {
  using T = ScalarOf<F>;
  const TailParts<F> parts = normal_tail_parts<F>(abs(x));
  const auto is_right = x > T{0};
  const DoubleWord<F> missing = choose<F>(is_right, {normal_tail(x, parts), T{0}}, parts.s);
  const F logarithm = log1p_of_words<F>(-missing, select(is_right, T{0}, T{-1}));
  // A result that underflows is -0.
  const F right = select(x == Format<F>::infinity, T{0}, -abs(logarithm));
  return select(is_right, right, rounded(normal_exponent(x) + parts.correction + logarithm));
}

}  // namespace isokern::math

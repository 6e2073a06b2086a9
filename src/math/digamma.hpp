// The derivative of lgamma.
#pragma once

#include "math/logarithms.hpp"

namespace isokern::math {

// digamma(x + 1) = digamma(x) + 1 / x brings x to [1, 2), where the zero is a factor of the polynomial.
template <class F>
DoubleWord<F> small_digamma(const F& x) {
  using T = ScalarOf<F>;
  using C = Coefficients<T>;
  const F t = x - floor(x) - T{0.5};
  const DoubleWord<F> from_zero = normalised(-two_words<F>(C::digamma_zero) + t);
  const DoubleWord<F> reduced =
      extended_polynomial(t, C::digamma_near_zero, C::digamma_near_zero_low) * from_zero;

  const auto step = [&](T j) -> F { return select(x >= j + 1, T{1} / (x - j), T{0}); };
  static_assert(C::digamma_series_limit == 5);
  const DoubleWord<F> first = reciprocal<F>(select(x < T{1}, -x, x - T{1}));
  return reduced + choose<F>(x < T{1} || x >= T{2}, first, {T{0}, T{0}}) + (step(2) + step(3));
}

template <class F>
DoubleWord<F> large_digamma(const F& x) {
  using T = ScalarOf<F>;
  using C = Coefficients<T>;
  const auto [k, f] = split_for_log(x, C::log_lowest);
  DoubleWord<F> result = plus_doublings(log_of_significand(f), k);
  const F inverse = T{1} / x;
  const F series = polynomial<0, F>(inverse * inverse, C::digamma_series);
  result.low = mul_add(mul_add(series, inverse, T{-0.5}), inverse, result.low);
  return result;
}

// For a negative x, digamma(x) = digamma(1 - x) - pi cot(pi x).
template <class F>
F digamma(const F& x) {
  using T = ScalarOf<F>;
  using C = Coefficients<T>;
  const F positive = select(x < T{0}, T{1} - x, x);
  DoubleWord<F> result{};
  when(positive < C::digamma_series_limit, [&] { result = small_digamma(positive); }).otherwise([&] {
    result = large_digamma(positive);
  });
  when(x < T{0}, [&] {
    const F r = x - rint(x);
    const DoubleWord<F> cot = reciprocal(r) + extended_polynomial<F>(r * r, C::cot_tail, C::cot_tail_low) * r;
    result = choose<F>(r == T{0}, {Format<F>::nan, T{0}}, result + -cot);
  });
  return rounded(result);
}

}  // namespace isokern::math

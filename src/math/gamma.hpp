// lgamma and tgamma, both from log |gamma(x)| in two words.
#pragma once

#include "math/extended_exp.hpp"
#include "math/extended_log.hpp"

namespace isokern::math {

template <class F>
DoubleWord<F> log_of_words(const DoubleWord<F>& x) {
  DoubleWord<F> result = extended_log(x.high);
  result.low += x.low / x.high;
  return normalised(result);
}

// For x above -1/2. Below Stirling's range, gamma(x) is gamma(2 + t) times or over a few exact factors.
template <class F>
DoubleWord<F> unreflected_log_gamma(const F& x) {
  using T = ScalarOf<F>;
  using C = Coefficients<T>;
  const auto is_small = x < C::stirling_limit;
  const F nearest = (x + integer_shift<F>)-integer_shift<F>;

  DoubleWord<F> factors{x, T{0}};
  when(is_small, [&] {
    const auto factor = [&](T j) -> F { return select(nearest > j + 1, x - j, T{1}); };
    static_assert(C::stirling_limit == T{5.5});
    const DoubleWord<F> above = exact_product(factor(1), factor(2)) * factor(3);
    const DoubleWord<F> below = exact_ordered_sum<F>(T{1}, x) * abs(x);
    factors = choose(nearest > T{1}, above, choose(nearest == T{1}, factors, below));
  });

  DoubleWord<F> result = log_of_words(factors);
  when(is_small, [&] {
    const F t = x - nearest;
    result = extended_polynomial(t, C::lgamma_near_two, C::lgamma_near_two_low) * t +
             scaled(result, select(nearest > T{1}, T{1}, T{-1}));
  }).otherwise([&] {
    const F inverse = T{1} / x;
    const F series = polynomial<0, F>(inverse * inverse, C::lgamma_series) * inverse;
    result = (result + T{-1}) * x + (scaled(result, T{-0.5}) + two_words<F>(C::log_sqrt_two_pi) + series);
  });
  return result;
}

// For a finite x that is not a pole. gamma(-a) gamma(a) = -pi / (a sin(pi a)).
template <class F>
DoubleWord<F> log_gamma(const F& x) {
  using T = ScalarOf<F>;
  using C = Coefficients<T>;
  const auto is_reflected = x <= T{-0.5};
  DoubleWord<F> result = unreflected_log_gamma<F>(select(is_reflected, -x, x));
  when(is_reflected, [&] {
    const F r = abs(x - rint(x));
    const DoubleWord<F> square = exact_product(r, r);
    const DoubleWord<F> log_sinc = extended_polynomial(square.high, C::log_sinc, C::log_sinc_low) * square;
    result = -(result + log_of_words(exact_product(r, -x)) + log_sinc);
  });
  return result;
}

template <class F>
F lgamma(const F& x) {
  const auto is_infinite = (x <= 0 && trunc(x) == x) || isinf(x);
  return select(is_infinite, Format<F>::infinity, rounded(log_gamma(x)));
}

template <class F>
F tgamma(const F& x) {
  using T = ScalarOf<F>;
  constexpr T infinity = Format<F>::infinity;
  const F magnitude = select(x == T{0} || x == infinity, infinity, rounded_exp(log_gamma(x)));
  const F half = trunc(x) * T{0.5};
  const F result = select(trunc(half) == half, flip_sign(magnitude, bits_of(x)), magnitude);
  return select(x < T{0} && trunc(x) == x, Format<F>::nan, result);
}

}  // namespace isokern::math

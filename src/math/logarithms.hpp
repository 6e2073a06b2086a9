// The relatives of log.
#pragma once

#include "math/double_word_arithmetic.hpp"
#include "math/log.hpp"

namespace isokern::math {

// log(1 + f), for an f from split_for_log. The low word is up to a twentieth of the high one.
template <class F>
DoubleWord<F> log_of_significand(const F& f) {
  using T = ScalarOf<F>;
  const F minus_half_f = f * T{-0.5};
  const F high = mul_add(minus_half_f, f, f);
  const F error = mul_add(minus_half_f, f, f - high);
  return {high, mul_add<F>(polynomial(f, Coefficients<T>::log1p_tail) * f, f * f, error)};
}

// k ln 2 + rest. It is not normalised.
template <class F>
DoubleWord<F> plus_doublings(const DoubleWord<F>& rest, const F& k) {
  using C = Coefficients<ScalarOf<F>>;
  const DoubleWord<F> sum = exact_ordered_sum<F>(k * C::ln2_high, rest.high);
  return {sum.high, mul_add(k, C::ln2_low, sum.low) + rest.low};
}

// log(2^doublings (1 + x)), for a finite x above -1.
template <class F>
F log1p_of_words(const DoubleWord<F>& x, const std::type_identity_t<F>& doublings = 0) {
  using T = ScalarOf<F>;
  using Layout = Format<F>;
  const Bits<F> distance = bits_of<F>(x.high + T{1}) - bits_of(Coefficients<T>::log_lowest);
  // 2^-k, by way of 2^(2 - k) because it may be subnormal.
  const F scale = bit_cast<F>(bits_of(T{4}) - (distance & ~Layout::fraction_mask)) * T{0.25};
  const F offset = scale - T{1};
  const F f = mul_add(x.high, scale, offset);
  const F f_low = mul_add(x.low, scale, mul_add(x.high, scale, offset - f));
  DoubleWord<F> rest = log_of_significand(f);
  rest.low += mul_add<F>(f_low, mul_add(f, f, -f), f_low);
  const DoubleWord<F> sum = plus_doublings<F>(rest, signed_exponent<F>(distance) + doublings);
  return sum.high + sum.low;
}

template <class F>
F log1p(const F& x) {
  using T = ScalarOf<F>;
  constexpr T infinity = Format<F>::infinity;
  const F edge = select(x > T{-1}, x, select(x == T{-1}, -infinity, Format<F>::nan));
  return select(x > T{-1} && x < infinity && x != T{0}, log1p_of_words<F>({x, T{0}}), edge);
}

template <class F>
F log2(const F& x) {
  using C = Coefficients<ScalarOf<F>>;
  const auto [k, f] = split_for_log(x, C::log_lowest);
  const DoubleWord<F> rest = log_of_significand(f) * two_words<F>(C::log2_of_e);
  const DoubleWord<F> sum = exact_ordered_sum(k, rest.high);
  return rounded<F>({sum.high, sum.low + rest.low});
}

template <class F>
F log10(const F& x) {
  using C = Coefficients<ScalarOf<F>>;
  const auto [k, f] = split_for_log(x, C::log_lowest);
  const DoubleWord<F> rest = log_of_significand(f) * two_words<F>(C::log10_of_e);
  const DoubleWord<F> sum = exact_ordered_sum<F>(k * C::log10_of_2[0], rest.high);
  return rounded<F>({sum.high, mul_add(k, C::log10_of_2[1], sum.low) + rest.low});
}

}  // namespace isokern::math

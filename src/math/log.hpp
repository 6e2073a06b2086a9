// log(x) = k ln 2 + log(1 + f). The polynomial is long, but still cheaper than a division or a table.
#pragma once

#include "math/coefficients.hpp"
#include "math/mul_add.hpp"

namespace isokern::math {

// x = 2^k (1 + f)
template <class F>
struct LogArgument {  // NOLINT(bugprone-exception-escape): moving a Value copies it
  F k;
  F f;
};

// The bits between a word's fraction and its top, as a signed number.
template <class F>
F signed_exponent(const Bits<F>& word) {
  constexpr int fraction_width = Format<F>::fraction_width;
  if constexpr (Single<F>) {
    return cast<F>(cast<SignedBits<F>>(word) >> fraction_width);
  } else {
    // AVX2 can neither convert a 64-bit integer nor shift one with its sign.
    constexpr double offset = 0x1p52 + 0x800;
    return bit_cast<F>((word >> fraction_width) ^ bits_of(offset)) - offset;
  }
}

// 1 + f is in [lowest, 2 lowest).
template <class F>
LogArgument<F> split_normal(const F& x, ScalarOf<F> lowest) {
  const Bits<F> distance = bits_of(x) - bits_of(lowest);
  const F significand = bit_cast<F>((distance & Format<F>::fraction_mask) + bits_of(lowest));
  return {signed_exponent<F>(distance), significand - ScalarOf<F>{1}};
}

// The same for any x. Where the logarithm is infinite or NaN, so is k, and f is finite.
template <class F>
LogArgument<F> split_for_log(const F& x, ScalarOf<F> lowest) {
  using T = ScalarOf<F>;
  constexpr T infinity = Format<F>::infinity;
  constexpr int lift = Format<F>::fraction_width;
  const auto least_normal = bits_of(std::numeric_limits<T>::min());

  LogArgument<F> parts = split_normal(x, lowest);
  when(bits_of(x) - least_normal >= bits_of(infinity) - least_normal, [&] {
    const LogArgument<F> lifted = split_normal<F>(x * Format<F>::two_to(lift), lowest);
    const F not_positive = select(x == T{0}, -infinity, Format<F>::nan);
    parts.k = select(x > T{0}, select(x < infinity, lifted.k - T{lift}, x), not_positive);
    parts.f = lifted.f;
  });
  return parts;
}

template <class F>
F log(const F& x) {
  using C = Coefficients<ScalarOf<F>>;
  const auto [k, f] = split_for_log(x, C::log_lowest);
  const F tail = polynomial(f, C::log_tail);
  if constexpr (Single<F>) {
    // The float nearest to ln 2 happens to be good to 28 bits.
    return mul_add(k, C::ln2, mul_add(tail, f * f, f));
  } else {
    // ln2_high is rounded down, so an infinite k gives two infinities of one sign.
    const F correction = k * C::ln2_low;
    return mul_add(k, C::ln2_high, f + mul_add(tail, f * f, correction));
  }
}

}  // namespace isokern::math

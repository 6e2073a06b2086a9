// exp(x) = 2^k exp(r), where r = x - k ln 2 is at most about ln(2) / 2.
#pragma once

#include "math/coefficients.hpp"
#include "math/mul_add.hpp"

namespace isokern::math {

// k + integer_shift, for the k nearest to x / ln 2.
template <class F>
F shifted_exponent(const F& x) {
  return mul_add(x, Coefficients<ScalarOf<F>>::log2_e, integer_shift<F>);
}

// x 2^k, where `shifted` is k + integer_shift. It only adds to the exponent, so the result must be normal.
template <class F>
F add_to_exponent(const F& x, const F& shifted) {
  return bit_cast<F>(bits_of(x) + (bits_of(shifted) << Format<F>::fraction_width));
}

// Rounds a result of add_to_exponent whose exponent has wrapped below the normal range. In [1, 2] the spacing
// is fixed, as among subnormals, so a sum does it. A product would take a slow microcode assist on x86.
template <class F>
F round_to_subnormal(const F& wrapped) {
  using T = ScalarOf<F>;
  constexpr auto one = std::bit_cast<typename Format<F>::Word>(T{1});
  constexpr auto least_normal = Format<F>::fraction_mask + 1;
  const F fraction = bit_cast<F>(bits_of(wrapped) + (one - least_normal));
  return bit_cast<F>(bits_of<F>(fraction + T{1}) - one);
}

template <class F>
F exp(const F& x) {
  using T = ScalarOf<F>;
  using C = Coefficients<T>;
  const F shifted = shifted_exponent(x);
  const F k = shifted - integer_shift<F>;
  const F r = mul_add(k, -C::ln2_low, mul_add(k, -C::ln2_high, x));
  const F exp_r = mul_add(mul_add(polynomial(r, C::exp_tail), r, T{1}), r, T{1});

  F result = add_to_exponent(exp_r, shifted);
  when(!(abs(x) <= C::exp_normal_limit), [&] {
    const F small = select(x < -C::exp_zero_limit, T{0}, round_to_subnormal(result));
    const F large = select(x <= C::exp_finite_limit, result, x + Format<F>::infinity);
    result = select(x < T{0}, small, large);
  });
  return result;
}

}  // namespace isokern::math

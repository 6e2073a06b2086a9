// A correctly rounded a * b + c for processors that lack the instruction. Both forms round to odd on the way,
// which makes the second rounding harmless (Boldo and Melquiond).
#pragma once

#include <cstdint>

#include "math/double_word.hpp"
#include "math/format.hpp"

namespace isokern::math {

// a + b if that is exact, and otherwise the neighbour whose last bit is set.
template <class F>
F sum_rounded_to_odd(const F& a, const F& b) {
  const DoubleWord<F> sum = exact_sum(a, b);
  const Bits<F> rounded_away = (bits_of(sum.high) ^ bits_of(sum.low)) >> (Format<F>::width - 1);
  const F odd = bit_cast<F>((bits_of(sum.high) - rounded_away) | 1U);
  return select(abs(sum.low) > 0.0, odd, sum.high);
}

// Two parts of 26 bits each, so that their products are exact. Ties go toward zero, or the high part of the
// subnormal 2^-1048 would be twice the whole.
template <class F>
DoubleWord<F> split_in_halves(const F& x) {
  constexpr std::uint64_t unit = 1U << 27;
  const F high = bit_cast<F>((bits_of(x) + (unit / 2 - 1)) & ~(unit - 1));
  return {high, x - high};
}

// Two terms whose sum rounds as a * b + c does, unless a step overflows or the product is below 2^-968.
template <class F>
DoubleWord<F> unrounded_fma(const F& a, const F& b, const F& c) {
  const DoubleWord<F> x = split_in_halves(a);
  const DoubleWord<F> y = split_in_halves(b);
  const F product = a * b;
  F product_error = x.high * y.high - product;
  product_error += x.high * y.low;
  product_error += x.low * y.high;
  product_error += x.low * y.low;
  const DoubleWord<F> sum = exact_sum(product, c);
  return {sum.high, sum_rounded_to_odd(sum.low, product_error)};
}

inline constexpr double tiny_product_scale = 0x1p200;
inline constexpr double huge_operand_scale = 0x1p-4;

// (terms.high + terms.low) / scale. A subnormal quotient is rounded a second time, which goes wrong only if
// the first rounding made a tie.
template <class F>
F unscaled_sum(const DoubleWord<F>& terms, const F& scale) {
  constexpr double half_step = 0x1p-1074 * tiny_product_scale / 2;
  const DoubleWord<F> sum = exact_ordered_sum(terms.high, terms.low);
  const F inverse = select(scale > 1.0, 1 / tiny_product_scale, 1 / huge_operand_scale);
  const F dropped = sum.high - sum.high * inverse * scale;
  const auto past_tie = (dropped == half_step && sum.low > 0.0) || (dropped == -half_step && sum.low < 0.0);
  return select(past_tie, sum.high + dropped, sum.high) * inverse;
}

// For a zero c, for operands that are not finite, and for a product and a c too far apart to be scaled.
template <class F>
F degenerate_fma(const F& a, const F& b, const F& c) {
  const F product = a * b;
  // A product that underflowed keeps its sign, and one that overflowed is still less than infinity.
  const auto product_alone = c == 0.0 && a != 0.0 && b != 0.0;
  const auto addend_alone = isinf(c) && isfinite(a) && isfinite(b);
  return select(product_alone, product, select(addend_alone, c, product + c));
}

template <class F>
F software_fma(const F& a, const F& b, const F& c) {
  if constexpr (Single<F>) {
    const auto product = cast<double>(a) * cast<double>(b);
    return cast<float>(sum_rounded_to_odd(product, cast<double>(c)));
  } else {
    const F product_size = abs(a * b);
    const auto tiny = product_size < 0x1p-960;
    const auto extreme = tiny || !(product_size + abs(a) + abs(b) + abs(c) < 0x1p1000);

    F x = a, y = b, z = c, scale = 1.0;
    when(extreme, [&] {
      scale = select(tiny, tiny_product_scale, huge_operand_scale);
      const auto a_is_larger = abs(a) > abs(b);
      x = select(a_is_larger, a, b) * scale;
      y = select(a_is_larger, b, a);
      // Beside a huge operand, such a c can only break a tie, and scaling might turn it into zero.
      z = select(!tiny && abs(c) < 0x1p-1000, c, c * scale);
    });
    const DoubleWord<F> terms = unrounded_fma(x, y, z);
    F result = terms.high + terms.low;
    when(extreme, [&] {
      const F unscaled = unscaled_sum(terms, scale);
      result = select(c != 0.0 && isfinite(result), unscaled, degenerate_fma(a, b, c));
    });
    return result;
  }
}

}  // namespace isokern::math

// Takes the nearest multiple of pi/2 from an angle, however large.
#pragma once

#include "isokern/lang/view.hpp"
#include "math/coefficients.hpp"
#include "math/mul_add.hpp"

namespace isokern::math {

// quadrant pi/2 + remainder. Only the quadrant's two lowest bits have a meaning.
template <class F>
struct ReducedAngle {  // NOLINT(bugprone-exception-escape): moving a Value copies it
  Bits<F> quadrant;
  DoubleWord<F> remainder;
};

// Cody and Waite's method, with pi/2 in three parts.
template <class F>
ReducedAngle<F> reduce_moderate_angle(const F& x) {
  using C = Coefficients<ScalarOf<F>>;
  const F shifted = mul_add(x, C::two_over_pi, integer_shift<F>);
  const F k = shifted - integer_shift<F>;
  const F exact = mul_add(k, -C::half_pi[0], x);
  // Not an fma: this way exact - high is exact too, even when nearly everything cancels.
  const F high = exact - k * C::half_pi[1];
  const F low = mul_add(k, -C::half_pi[2], mul_add(k, -C::half_pi[1], exact - high));
  return {bits_of(shifted), {high, low}};
}

// x 2/pi modulo 4, in fixed point: the top two bits are the whole part. Earlier bits of 2/pi would add
// multiples of 4, and later ones too little to matter (Payne and Hanek).
template <class F>
DoubleWord<Bits<F>> quarter_turns(const F& x) {
  using Layout = Format<F>;
  constexpr unsigned width = Layout::width;
  const auto& table = Coefficients<ScalarOf<F>>::two_over_pi_words;

  const Bits<F> significand = (bits_of(x) & Layout::fraction_mask) | (Layout::fraction_mask + 1);
  const Bits<F> exponent = (bits_of(x) & ~Layout::sign_mask) >> Layout::fraction_width;
  const Bits<F> first_bit = exponent - (Layout::bias + Layout::fraction_width + 2 - width);
  const Bits<F> first_word = first_bit >> std::countr_zero(width);
  const Bits<F> shift = first_bit & (width - 1);

  const auto word = [&](unsigned i) { return lookup(table, first_word + i); };
  const std::array<Bits<F>, 4> words{word(0), word(1), word(2), word(3)};
  const auto window = [&](std::size_t i) -> Bits<F> {
    const Bits<F> from_next = words[i + 1] >> 1U >> (width - 1 - shift);
    return (words[i] << shift) | from_next;
  };

  const Bits<F> middle = window(1);
  const Bits<F> from_last = mul_high(significand, window(2));
  const Bits<F> low = significand * middle + from_last;
  const Bits<F> from_middle = mul_high(significand, middle) + cast<Bits<F>>(low < from_last);
  return {significand * window(0) + from_middle, low};
}

// For x of at least 2^17 (f32) or 2^40 (f64). The remainder of an infinity or a NaN is NaN.
template <class F>
ReducedAngle<F> reduce_large_angle(const F& x) {
  using Layout = Format<F>;
  using Word = typename Layout::Word;
  using C = Coefficients<ScalarOf<F>>;
  constexpr int width = Layout::width;

  const DoubleWord<Bits<F>> turns = quarter_turns(x);
  const Bits<F> quadrant = (turns.high + (Word{1} << (width - 3))) >> (width - 2);
  const auto signed_high = cast<SignedBits<F>>(turns.high - (quadrant << (width - 2)));

  // The fraction is cut in three pieces, each short enough to convert exactly.
  constexpr int piece_width = (2 * width - 1) / 3;
  constexpr Word piece_mask = (Word{1} << piece_width) - 1;
  const auto weigh = [](const auto& piece, int place) -> F {
    return cast<F>(cast<SignedBits<F>>(piece)) * Layout::two_to(place * piece_width + 2 - 2 * width);
  };
  const F top = weigh(signed_high >> (2 * piece_width - width), 2);
  const Bits<F> from_low = turns.low >> piece_width;
  const F middle = weigh(((turns.high << (width - piece_width)) | from_low) & piece_mask, 1);
  const DoubleWord<F> fraction = exact_ordered_sum(top, middle);
  const F rest = fraction.low + weigh(turns.low & piece_mask, 0);

  const DoubleWord<F> radians = exact_product(fraction.high, C::half_pi[0]);
  const F low = mul_add(rest, C::half_pi[0], mul_add(fraction.high, C::half_pi[1], radians.low));
  return {quadrant, {select(x < Layout::infinity, radians.high, Layout::nan), low}};
}

// x must not be negative.
template <class F>
ReducedAngle<F> reduce_angle(const F& x) {
  ReducedAngle<F> angle = reduce_moderate_angle(x);
  when(!(x < Coefficients<ScalarOf<F>>::moderate_angle_limit), [&] { angle = reduce_large_angle(x); });
  return angle;
}

}  // namespace isokern::math

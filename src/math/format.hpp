// The bits of a float or a double, plain or traced.
#pragma once

#include <limits>

#include "isokern/lang/control.hpp"
#include "isokern/lang/primitives.hpp"

namespace isokern::math {

template <class F>
struct Format {
  using Plain = ScalarOf<F>;
  using Word = detail::BitsOf<Plain>;

  static constexpr int width = 8 * sizeof(Word);
  static constexpr int fraction_width = std::numeric_limits<Plain>::digits - 1;
  static constexpr int bias = std::numeric_limits<Plain>::max_exponent - 1;

  static constexpr Word sign_mask = Word{1} << (width - 1);
  static constexpr Word fraction_mask = (Word{1} << fraction_width) - 1;

  static constexpr Plain infinity = std::numeric_limits<Plain>::infinity();
  static constexpr Plain nan = std::numeric_limits<Plain>::quiet_NaN();

  // For normal results only.
  static constexpr Plain two_to(int exponent) {
    return std::bit_cast<Plain>(static_cast<Word>(exponent + bias) << fraction_width);
  }
};

template <class F>
concept Single = std::same_as<ScalarOf<F>, float>;

template <class F>
using Bits = Like<F, typename Format<F>::Word>;

template <class F>
using SignedBits = Like<F, std::make_signed_t<typename Format<F>::Word>>;

template <class F>
Bits<F> bits_of(const F& x) {
  return bit_cast<Bits<F>>(x);
}

// Adding this rounds a number to an integer, and leaves that in the low bits in two's complement. It is
// much cheaper than a conversion, which saturates.
template <class F>
inline constexpr ScalarOf<F> integer_shift = 3 * Format<F>::two_to(Format<F>::fraction_width - 1);

// Negates x if the top bit of `sign` is set.
template <class F>
F flip_sign(const F& x, const Bits<F>& sign) {
  return bit_cast<F>(bits_of(x) ^ (sign & Format<F>::sign_mask));
}

// Unlike min, it keeps a NaN.
template <class F>
F at_most(const F& x, ScalarOf<F> limit) {
  return select(x > limit, limit, x);
}

}  // namespace isokern::math

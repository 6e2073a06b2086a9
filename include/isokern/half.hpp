// 16-bit floats, for storage. ik::cast converts, on both sides, rounding to the nearest with ties to even.
// Only integer operations decide the bits, so the host's float mode does not matter.
#pragma once

#include "isokern/lang/primitives.hpp"
#include "isokern/lang/struct.hpp"

namespace isokern {

// IEEE binary16.
struct Half {
  using isokern_storage_only = void;
  std::uint16_t bits;
};
ISOKERN_STRUCT(Half, bits);

// The upper half of a float.
struct BFloat16 {
  using isokern_storage_only = void;
  std::uint16_t bits;
};
ISOKERN_STRUCT(BFloat16, bits);

namespace detail {

template <class A>
concept ShortFloat = std::same_as<PlainOf<A>, Half> || std::same_as<PlainOf<A>, BFloat16>;

template <class Short>
inline constexpr int short_fraction_bits = std::same_as<Short, Half> ? 10 : 7;

// Straight from F's own bits, so that a double is rounded only once.
template <class Short, class F>
Like<F, std::uint16_t> shortened(const F& x) {
  using Limits = std::numeric_limits<ScalarOf<F>>;
  using Word = BitsOf<ScalarOf<F>>;
  using W = Like<F, Word>;
  constexpr int width = 8 * sizeof(Word), fraction = Limits::digits - 1, kept = short_fraction_bits<Short>;
  constexpr int lowest_normal = Limits::max_exponent - (1 << (14 - kept)) + 1;  // as F's exponent field
  constexpr Word one = Word{1} << fraction, infinity = 0x7fff >> kept << kept;

  const W bits = isokern::bit_cast<W>(x), magnitude = bits << 1 >> 1;
  const Like<F, int> exponent = isokern::clamp(isokern::cast<int>(magnitude >> fraction), 1, lowest_normal);
  const W rebased = magnitude - isokern::cast<W>(exponent - 1) * one;
  const Like<F, int> dropped = (isokern::min)(fraction - kept + lowest_normal - exponent, width - 1);
  const W rounded = (rebased + ((Word{1} << (dropped - 1)) - 1U) + (rebased >> dropped & 1U)) >> dropped;
  const W result =
      isokern::select(magnitude > std::bit_cast<Word>(Limits::infinity()), infinity | Word{1} << (kept - 1),
                      (isokern::min)(rounded, infinity) | (bits >> (width - 16) & 0x8000U));
  return isokern::cast<std::uint16_t>(result);
}

template <class Short, class Bits>
Like<Bits, float> lengthened(const Bits& stored) {
  using W = Like<Bits, std::uint32_t>;
  const W bits = isokern::cast<W>(stored);
  if constexpr (std::same_as<Short, BFloat16>) {
    return isokern::bit_cast<float>(W(bits << 16));
  } else {
    const W magnitude = bits & 0x7fffU;
    const W normal = (magnitude << 13) + isokern::select(magnitude < 0x7c00U, 112U << 23, 224U << 23);
    const W subnormal =
        isokern::bit_cast<W>(isokern::cast<float>(isokern::cast<int>(magnitude)) * 0x1p-24F);  // exact
    return isokern::bit_cast<float>(
        W(isokern::select(magnitude < 0x400U, subnormal, normal) | (bits & 0x8000U) << 16));
  }
}

}  // namespace detail

// An integer goes by way of float, or of double if it has 32 bits or more.
template <detail::ShortFloat To, Number N>
auto cast(const N& number) {
  using F = std::conditional_t<std::same_as<ScalarOf<N>, float> || sizeof(ScalarOf<N>) < 4, float, double>;
  std::conditional_t<Traced<N> || !std::same_as<To, PlainOf<To>>, Value<PlainOf<To>>, To> result{};
  result.bits = detail::shortened<PlainOf<To>>(isokern::cast<F>(number));
  return result;
}

template <Number To, detail::ShortFloat A>
auto cast(const A& stored) {
  return isokern::cast<To>(detail::lengthened<PlainOf<A>>(stored.bits));
}

}  // namespace isokern

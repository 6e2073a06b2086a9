// Conversions of binary16. Integer operations decide the bits, so the host and every device agree.
#pragma once

#include "operation.h"

namespace __isokern {

template <Rounding mode>
__ISOKERN_BOTH unsigned short half_from(float x) {
  const unsigned bits = bits_as<unsigned>(x), magnitude = bits & 0x7fffffff, sign = bits >> 16 & 0x8000;
  const unsigned lowest_normal = 113, field = magnitude >> 23;
  const unsigned exponent = field < 1 ? 1 : field < lowest_normal ? field : lowest_normal;
  const unsigned rebased = magnitude - ((exponent - 1) << 23);
  const unsigned dropped = exponent < 95 ? 31 : 13 + lowest_normal - exponent;
  const bool away = mode == (sign != 0 ? rd : ru);
  const unsigned bias = mode == rn ? (1U << (dropped - 1)) - 1 + (rebased >> dropped & 1)
                        : away     ? (1U << dropped) - 1
                                   : 0;
  const unsigned rounded = (rebased + bias) >> dropped;
  const unsigned largest = mode == rn || away || field == 0xff ? 0x7c00 : 0x7bff;
  return static_cast<unsigned short>(magnitude > 0x7f800000 ? 0x7fff
                                                            : sign | (rounded < largest ? rounded : largest));
}

__ISOKERN_BOTH float float_from_half(unsigned bits) {
  const unsigned magnitude = bits & 0x7fff;
  const unsigned normal = (magnitude << 13) + (magnitude < 0x7c00 ? 112U << 23 : 224U << 23);
  const unsigned subnormal =
      bits_as<unsigned>(static_cast<float>(static_cast<int>(magnitude)) * (1.0F / (1 << 24)));
  return bits_as<float>((magnitude < 0x400 ? subnormal : normal) | (bits & 0x8000) << 16);
}

// Of the two floats around an inexact result, the odd one. Rounding that to a half is like rounding only
// once.
__ISOKERN_BOTH float made_odd(float nearest, bool too_high, bool too_low) {
  const unsigned bits = bits_as<unsigned>(nearest);
  const bool too_large = bits >> 31 != 0 ? too_low : too_high;
  return bits_as<float>((bits - too_large) | (too_high || too_low));
}

__ISOKERN_BOTH float float_for_half(double x) {
  const float nearest = static_cast<float>(x);
  return made_odd(nearest, nearest > x, nearest < x);
}

// An integer that a float cannot hold is far past the largest half.
template <class N>
__ISOKERN_BOTH float float_for_half(N x) {
  return static_cast<float>(x);
}

// a * b + c, where the product is exact.
__ISOKERN_BOTH float fused_for_half(float a, float b, float c) {
  const float product = a * b, nearest = product + c, part = nearest - product;
  const float excess = (product - (nearest - part)) + (c - part);
  return made_odd(nearest, excess < 0, excess > 0);
}

// `whole` is a half's value, so if it is finite it fits an int.
template <class I>
__ISOKERN_BOTH I saturated(float whole) {
  const bool is_signed = I(-1) < I(1);
  const I highest = I(~0ULL >> (64 - 8 * sizeof(I) + is_signed)), lowest = I(~highest);
  return whole != whole                             ? I(0)
         : whole > 65504 || whole >= float(highest) ? highest
         : whole < -65504 || whole <= float(lowest) ? lowest
                                                    : I(int(whole));
}

}  // namespace __isokern

// __vadd4 and its kin, which treat a word as four bytes or two halfwords.
#pragma once

#include "standard_math.h"

namespace __isokern {

template <class Part>
__ISOKERN_DEVICE int saturate(int x) {
  constexpr int highest = (1 << (8 * sizeof(Part) - (Part(-1) < 0))) - 1, lowest = Part(~highest);
  return x < lowest ? lowest : x > highest ? highest : x;
}

// Packs each pair of parts' result, or adds them all.
template <class Part, bool packs, class Each>
__ISOKERN_DEVICE unsigned by_parts(unsigned a, unsigned b, Each each) {
  const auto at = [=](int shift) -> unsigned {
    const unsigned result = each(Part(a >> shift), Part(b >> shift));
    return packs ? (result & ~0U >> (32 - 8 * sizeof(Part))) << shift : result;
  };
  return at(0) + at(16) + (sizeof(Part) == 1 ? at(8) + at(24) : 0);
}

}  // namespace __isokern

// They are templates, so that only those that a program calls cost time to compile.
#define __ISOKERN_PACKED(name, Part, packs, second, result)                                         \
  template <class P = Part>                                                                         \
  __ISOKERN_DEVICE unsigned name(unsigned first, unsigned second) {                                 \
    using __isokern::saturate;                                                                      \
    return __isokern::by_parts<P, packs>(first, other, [](int a, int b) -> int { return result; }); \
  }
#define __ISOKERN_SIZES(name, sign, ...)                  \
  __ISOKERN_PACKED(__v##name##2, sign short, __VA_ARGS__) \
  __ISOKERN_PACKED(__v##name##4, sign char, __VA_ARGS__)
#define __ISOKERN_SIGNS(name, packs, result)             \
  __ISOKERN_SIZES(name##s, signed, packs, other, result) \
  __ISOKERN_SIZES(name##u, unsigned, packs, other, result)

// clang-format off
__ISOKERN_SIZES(abs, signed, true, other = 0, abs(a))
__ISOKERN_SIZES(absss, signed, true, other = 0, saturate<P>(abs(a)))
__ISOKERN_SIZES(neg, signed, true, other = 0, -a)
__ISOKERN_SIZES(negss, signed, true, other = 0, saturate<P>(-a))
__ISOKERN_SIZES(add, unsigned, true, other, a + b)
__ISOKERN_SIZES(addss, signed, true, other, saturate<P>(a + b))
__ISOKERN_SIZES(addus, unsigned, true, other, saturate<P>(a + b))
__ISOKERN_SIZES(sub, unsigned, true, other, a - b)
__ISOKERN_SIZES(subss, signed, true, other, saturate<P>(a - b))
__ISOKERN_SIZES(subus, unsigned, true, other, saturate<P>(a - b))
__ISOKERN_SIZES(haddu, unsigned, true, other, (a + b) >> 1)
__ISOKERN_SIZES(cmpeq, unsigned, true, other, -(a == b))
__ISOKERN_SIZES(cmpne, unsigned, true, other, -(a != b))
__ISOKERN_SIZES(seteq, unsigned, true, other, a == b)
__ISOKERN_SIZES(setne, unsigned, true, other, a != b)
__ISOKERN_SIGNS(avg, true, (a + b + (a + b >= 0)) >> 1)
__ISOKERN_SIGNS(absdiff, true, abs(a - b))
__ISOKERN_SIGNS(min, true, a < b ? a : b)
__ISOKERN_SIGNS(max, true, a < b ? b : a)
__ISOKERN_SIGNS(cmplt, true, -(a < b))
__ISOKERN_SIGNS(setlt, true, a < b)
__ISOKERN_SIGNS(cmple, true, -(a <= b))
__ISOKERN_SIGNS(setle, true, a <= b)
__ISOKERN_SIGNS(cmpgt, true, -(a > b))
__ISOKERN_SIGNS(setgt, true, a > b)
__ISOKERN_SIGNS(cmpge, true, -(a >= b))
__ISOKERN_SIGNS(setge, true, a >= b)
__ISOKERN_SIGNS(sad, false, abs(a - b))
// clang-format on

#undef __ISOKERN_SIGNS
#undef __ISOKERN_SIZES
#undef __ISOKERN_PACKED

// Philox4x32-10, of Salmon, Moraes, Dror and Shaw, "Parallel random numbers: as easy as 1, 2, 3".
#pragma once

#include <array>

#include "isokern/lang/primitives.hpp"

namespace isokern {

// 128 random bits for each counter and key. U is std::uint32_t, plain or traced.
template <class U>
  requires std::same_as<ScalarOf<U>, std::uint32_t>
std::array<U, 4> philox4x32(std::array<U, 4> counter, std::array<U, 2> key) {
  constexpr std::uint32_t multiplier0 = 0xd2511f53, multiplier2 = 0xcd9e8d57;
  for (int round = 0; round < 10; ++round) {
    counter = {isokern::mul_high(counter[2], multiplier2) ^ counter[1] ^ key[0], counter[2] * multiplier2,
               isokern::mul_high(counter[0], multiplier0) ^ counter[3] ^ key[1], counter[0] * multiplier0};
    key[0] += 0x9e3779b9U;
    key[1] += 0xbb67ae85U;
  }
  return counter;
}

}  // namespace isokern

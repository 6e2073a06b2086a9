#pragma once

#include <random>

namespace checks {

class EdgeNumbers {
 public:
  explicit EdgeNumbers(std::uint64_t seed) : random_(seed) {}

  std::size_t below(std::size_t limit) { return random_() % limit; }

  // Mostly small, or close to where a type of this many bits, or a narrower one, wraps.
  std::uint64_t bits(unsigned width) {
    const std::uint64_t near = below(9) - 4, mask = UINT64_MAX >> (64 - width);
    switch (below(8)) {
      case 0: return random_() & mask;
      case 1: return ((std::uint64_t{1} << (width - 1)) + near) & mask;
      case 2: return ((std::uint64_t{1} << below(width)) + near) & mask;
      case 3: return near & mask;
      default: return below(20);
    }
  }

 private:
  std::mt19937_64 random_;
};

}  // namespace checks

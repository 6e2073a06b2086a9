#pragma once

#include <cstddef>
#include <cstdint>

namespace bench {

// SplitMix64's output function.
constexpr std::uint64_t scramble(std::uint64_t x) {
  x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
  x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
  return x ^ (x >> 31);
}

constexpr std::uint64_t random_bits(std::uint64_t seed, std::uint64_t i) {
  return scramble(seed + (i + 1) * 0x9e3779b97f4a7c15);
}

// Any element can be drawn at any time, and is the same on every machine.
template <class T>
struct Uniform {
  std::uint64_t seed;
  double low, high;

  T operator()(std::size_t i) const {
    return static_cast<T>(low + (high - low) * (static_cast<double>(random_bits(seed, i) >> 11) * 0x1p-53));
  }
};

}  // namespace bench

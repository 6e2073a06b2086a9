#pragma once

#include <numeric>
#include <random>

#include "support/each.hpp"

using std::int64_t;
using testing::ElementsAre;
using Floats = ik::Array<float>;
using Ints = ik::Array<int>;

// Integers of every size, or reals in (-1, 1).
template <class T>
std::vector<T> random_numbers(std::size_t count, unsigned seed = 1) {
  std::mt19937_64 engine(seed);
  std::vector<T> numbers(count);
  for (T& x : numbers)
    x = static_cast<T>(std::is_integral_v<T> ? static_cast<T>(engine())
                                             : static_cast<T>(static_cast<int64_t>(engine())) * T(0x1p-63));
  return numbers;
}

template <class T, std::size_t Rank>
testing::AssertionResult holds(const ik::Array<T, Rank>& array, const std::vector<T>& expected) {
  if (array.size() != expected.size())
    return testing::AssertionFailure() << array.size() << " elements, not " << expected.size();
  return repeats(array.template reshape<1>(array.size()), expected);
}

// What `compute` gives, which must be the same on the default device as on the interpreter.
template <class Compute>
auto alike_everywhere(Compute compute) {
  auto result = compute();
  const ik::DeviceScope elsewhere{ik::Device("interp")};
  EXPECT_TRUE(holds(result, compute().to_vector()));
  return result;
}

// As many elements as the device can go through quickly. An emulated GPU is slow.
inline std::size_t long_length() {
  const ik::Device device = ik::default_device();
  if (!device.is_gpu()) return 300'007;
  return device.memory_bytes() < (std::uint64_t{2} << 30) ? 140'003 : 9'000'011;
}

inline std::uint64_t compilations() {
  return ik_count(IK_COUNT_COMPILATIONS) + ik_count(IK_COUNT_CACHE_HITS);
}

// x -> scale x + shift. Composing them is associative, but not commutative.
struct Affine {
  std::uint32_t scale;
  std::uint64_t shift;
  bool operator==(const Affine&) const = default;
};
ISOKERN_STRUCT(Affine, scale, shift);

inline const auto compose = []<class A>(const A& first, const A& then) {
  return A{then.scale * first.scale, (then.scale * first.shift + then.shift) & UINT32_MAX};
};

inline std::vector<Affine> random_maps(std::size_t count) {
  std::vector<Affine> maps;
  for (const std::uint64_t bits : random_numbers<std::uint64_t>(count))
    maps.push_back({static_cast<std::uint32_t>(bits) | 1, bits >> 32});
  return maps;
}

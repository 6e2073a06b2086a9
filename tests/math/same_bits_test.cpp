// A kernel gives the host's bits, and so does the host in any float mode.
#include <gtest/gtest.h>

#include <cfenv>
#include <random>

#include "functions.hpp"
#include "isokern/isokern.hpp"
#include "support/float_mode.hpp"

namespace isokern::math_test {
namespace {

template <class T>
using AllArguments = std::vector<Arguments<T>>;

template <class T>
std::vector<T> on_host(const Function<T>& tested, const AllArguments<T>& arguments) {
  std::vector<T> results(arguments.size());
  std::ranges::transform(arguments, results.begin(), tested.call);
  return results;
}

template <class T>
std::vector<T> on_device(const Function<T>& tested, const AllArguments<T>& arguments, FloatMode mode) {
  const auto body = [&](View<const Arguments<T>> given, View<T> results) {
    const auto i = isokern::index();
    results[i] = tested.traced({given[i][0], given[i][1], given[i][2]});
  };
  Array<T> results(arguments.size());
  Kernel(body, KernelOptions{tested.full_name(), mode})
      .launch(results.size(), Array<Arguments<T>>(arguments), results);
  return results.to_vector();
}

template <class T, class Compute>
void expect_host_bits(const Function<T>& tested, Compute compute) {
  const AllArguments<T> arguments = tested.arguments(5'001);
  const std::vector<T> results = compute(arguments), expected = on_host(tested, arguments);
  for (std::size_t i = 0; i < expected.size(); ++i) {
    ASSERT_TRUE(same_bits(results.at(i), expected[i]))
        << describe(tested, arguments[i]) << " gave " << hex(results[i]) << ", not " << hex(expected[i]);
  }
}

template <class T, class Change>
void expect_host_bits_after(Change change_mode) {
  for (const Function<T>& tested : functions<T>()) {
    expect_host_bits(tested, [&](const AllArguments<T>& arguments) {
      const SavedFloatMode saved;
      change_mode();
      return on_host(tested, arguments);
    });
  }
}

template <class T>
class MathSameBits : public testing::Test {};
using Floats = testing::Types<float, double>;
TYPED_TEST_SUITE(MathSameBits, Floats, );

// Contraction applies to the user's arithmetic, never to the library's. So `fused` is the harder mode.
TYPED_TEST(MathSameBits, InAKernel) {
  for (const auto& tested : functions<TypeParam>())
    expect_host_bits(tested,
                     [&](const auto& arguments) { return on_device(tested, arguments, FloatMode::fused); });
}

// The inputs are made of integers alone, so that no C library has a part in them.
TYPED_TEST(MathSameBits, AreThoseOfEveryOtherPlatform) {
  std::mt19937_64 random(1);
  const auto any = [&] {
    const std::uint64_t bits = random();
    if (bits % 4 == 0) return std::bit_cast<TypeParam>(static_cast<Word<TypeParam>>(random()));
    const std::int64_t scale = std::int64_t{1} << (bits % 4 == 1 ? 55 : 62);
    return static_cast<TypeParam>(static_cast<std::int64_t>(bits)) / static_cast<TypeParam>(scale);
  };
  std::uint64_t hash = 0;
  for (const auto& tested : functions<TypeParam>()) {
    for (int i = 0; i < 5'000; ++i) {
      const TypeParam result = tested.call({any(), any(), any()});
      hash = std::rotl(hash, 7) * 0x9e3779b97f4a7c15 +
             (std::isnan(result) ? 0 : std::bit_cast<Word<TypeParam>>(result));
    }
  }
  EXPECT_EQ(hash, sizeof(TypeParam) == 4 ? 7566507582683549472U : 14280690204712373574U);
}

TYPED_TEST(MathSameBits, OnAHostThatFlushesSubnormals) {
  expect_host_bits_after<TypeParam>(flush_subnormals);
}

TYPED_TEST(MathSameBits, OnAHostThatRoundsAnotherWay) {
  for (const int direction : {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO})
    expect_host_bits_after<TypeParam>([&] { ASSERT_EQ(std::fesetround(direction), 0); });
}

}  // namespace
}  // namespace isokern::math_test

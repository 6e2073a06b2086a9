// The host uses the instruction where it has one, so the software form is called by name.
#include <gtest/gtest.h>

#include "math/fma.hpp"
#include "reference.hpp"

namespace isokern::math_test {
namespace {

template <class T>
void expect_correctly_rounded(const std::vector<Arguments<T>>& all) {
  const Function<T>& fma = function<T>("fma");
  for (const Arguments<T>& arguments : all) {
    const T expected = Reference<T>(fma, arguments).rounded();
    const T in_software = math::software_fma(arguments[0], arguments[1], arguments[2]);
    const T on_host = fma.call(arguments);
    ASSERT_TRUE(same_bits(in_software, expected) && same_bits(on_host, expected))
        << describe(fma, arguments) << " gave " << hex(in_software) << " in software and " << hex(on_host)
        << " on the host, not " << hex(expected);
  }
}

TEST(SoftwareFma, RoundsFloatsCorrectly) {
  expect_correctly_rounded(function<float>("fma").arguments(300'000));
}

TEST(SoftwareFma, RoundsDoublesCorrectly) {
  expect_correctly_rounded(function<double>("fma").arguments(500'000));
}

TEST(SoftwareFma, DoesNotRoundTwice) {
  expect_correctly_rounded<float>({{0x1.000002p-24F, 0x1.fffffcp-1F, 0x1.000002p0F}});
  expect_correctly_rounded<double>({
      {0x1.0000000000001p-53, 0x1.ffffffffffffep-1, 0x1.0000000000001p0},
      {0x1.0000000000001p-500, 0x1.ffffffffffffep-576, 0x1p-1074},  // just short of a subnormal tie
      {0x1.8p1000, 0x1.0000000000001p20, -0x1p-1074},               // the least number breaks a huge tie
  });
}

// Adding back the rounded product leaves its error, all of whose bits must then be right.
TEST(SoftwareFma, MultipliesSubnormalsExactly) {
  std::vector<Arguments<double>> all;
  for (double power = 0x1p-1072; power < 0x1p-1020; power *= 2) {
    for (int ulps = -2; ulps <= 2; ++ulps) {
      for (const double b : {0x1.fffffffffffffp200, 0x1.0000004000001p200, 0x1.fffffff87ffffp1023}) {
        const double a = stepped(power, ulps);
        all.push_back({a, b, -(a * b)});
        all.push_back({b, a, -(a * b)});
      }
    }
  }
  expect_correctly_rounded(all);
}

TEST(SoftwareFma, SurvivesAProductThatOverflows) {
  constexpr double largest = std::numeric_limits<double>::max();
  constexpr double infinity = std::numeric_limits<double>::infinity();
  expect_correctly_rounded<double>({{largest, 2, -largest}, {largest, largest, -infinity}});
}

}  // namespace
}  // namespace isokern::math_test

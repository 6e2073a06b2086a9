#include "support/each.hpp"

namespace {

// By the format's definition, with the first infinity's pattern as the next number after the largest.
double value_of(unsigned bits, int fraction_bits) {
  const int exponent = static_cast<int>(bits >> fraction_bits), bias = (1 << (14 - fraction_bits)) - 1;
  const unsigned one = 1U << fraction_bits;
  return std::ldexp(bits % one + (exponent == 0 ? 0 : one), std::max(exponent, 1) - bias - fraction_bits);
}

// Every number of the format, every midpoint between two, and the Ts on either side of each midpoint.
template <class Short, class T>
void expect_conversions(int fraction_bits) {
  const unsigned infinity = 0x7fff >> fraction_bits << fraction_bits;
  std::vector<T> inputs{std::numeric_limits<T>::max(), T(INFINITY), std::numeric_limits<T>::denorm_min(),
                        T(NAN)};
  std::vector<T> expected{T(INFINITY), T(INFINITY), 0, T(NAN)};
  for (unsigned bits = 0; bits < infinity; ++bits) {
    const T sign = bits % 3 == 0 ? -1 : 1, low = T(value_of(bits, fraction_bits));
    const T high = bits + 1 == infinity ? T(INFINITY) : T(value_of(bits + 1, fraction_bits));
    const auto middle = T((value_of(bits, fraction_bits) + value_of(bits + 1, fraction_bits)) / 2);
    for (const T x : {low, std::nextafter(middle, low), middle, std::nextafter(middle, high)})
      inputs.push_back(sign * x);
    for (const T x : {low, low, bits % 2 == 0 ? low : high, high}) expected.push_back(sign * x);
  }
  const ik::Array<Short> stored = ik::Expression(ik::Array<T>(inputs));
  EXPECT_TRUE(repeats<T>(ik::cast<T>(stored), expected));
  const auto found = stored.read();
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    ASSERT_EQ(ik::cast<Short>(inputs[i]).bits, found[i].bits) << inputs[i];
    ASSERT_TRUE(same_bits(ik::cast<T>(found[i]), expected[i])) << inputs[i];
  }
}

TEST(Half, RoundsOnceToNearestEven) {
  expect_conversions<ik::Half, float>(10);
  expect_conversions<ik::Half, double>(10);
  EXPECT_EQ(ik::cast<ik::Half>(-2).bits, 0xc000);
}

TEST(BFloat16, RoundsOnceToNearestEven) {
  expect_conversions<ik::BFloat16, float>(7);
  expect_conversions<ik::BFloat16, double>(7);
  EXPECT_EQ(ik::cast<ik::BFloat16>(1.0F).bits, 0x3f80);
}

}  // namespace

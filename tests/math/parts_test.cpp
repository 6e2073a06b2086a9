// The functions that are put together from others, against the C library.
#include <climits>

#include "support/each.hpp"

namespace {

const std::vector<double> numbers{0, -0.0, 1, -2.75, 2.5, 7, 1e-310, -1e300, 123456.5, INFINITY, NAN};

template <class Ours, class Theirs>
testing::AssertionResult agrees(Ours ours, Theirs theirs, const std::vector<double>& inputs = numbers) {
  std::vector<double> expected(inputs.size());
  std::ranges::transform(inputs, expected.begin(), theirs);
  return maps_on_both_sides(ours, inputs, expected);
}

TEST(MathParts, SplitANumber) {
  const auto rebuilt = [](auto x) {
    ik::Like<decltype(x), int> exponent = 0;
    return ik::frexp(x, &exponent) * 1e6 + exponent;
  };
  EXPECT_TRUE(agrees(rebuilt, [](double x) {
    int exponent = 0;
    const double fraction = std::frexp(x, &exponent);
    return fraction * 1e6 + exponent;
  }));
  EXPECT_TRUE(agrees([](auto x) { return ik::modf(x, &x); },
                     [](double x) { return std::copysign(std::isinf(x) ? 0 : x - std::trunc(x), x); }));
  EXPECT_TRUE(agrees([](auto x) { return ik::ilogb(x); },
                     [](double x) { return std::isnan(x) || x == 0 ? INT_MIN : std::ilogb(x); }));
}

TEST(MathParts, GiveTheLowBitsOfAQuotient) {
  const auto ours = [](auto x) {
    ik::Like<decltype(x), int> quotient = 0;
    const auto rest = ik::remquo(x, -0.75, &quotient);
    return rest + 10 * quotient;
  };
  const auto theirs = [](double x) {
    int quotient = 0;
    const double rest = std::remquo(x, -0.75, &quotient);
    return rest + 10 * (quotient % 8);
  };
  EXPECT_TRUE(agrees(ours, theirs, {1, -2.75, 0.375, 1.125, 5.9, -1e300, 123456.5}));
}

TEST(MathParts, RoundToIntegersAndSaturate) {
  EXPECT_TRUE((maps_on_both_sides<double, std::int64_t>([](auto x) { return ik::llround(x); },
                                                        {2.5, -2.5, 1e30, NAN}, {3, -3, INT64_MAX, 0})));
}

}  // namespace

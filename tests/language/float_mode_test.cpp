#include "support/each.hpp"

namespace {

constexpr double a = 1 + 0x1p-27;

TEST(FloatMode, OnlyFusedFuses) {
  const auto residue = [](auto x) { return x * x - (1 + 0x1p-26); };
  EXPECT_TRUE((maps_to<double, double>(residue, {a}, {0})));
  EXPECT_TRUE((maps_to<double, double>(residue, {a}, {0x1p-54}, ik::FloatMode::fused)));
  EXPECT_TRUE((maps_to<double, double>([](auto x) { return (1 + 0x1p-26) - x * x; }, {a}, {-0x1p-54},
                                       ik::FloatMode::fused)));
}

TEST(FloatMode, TheLeftProductFusesFirst) {
  EXPECT_TRUE(
      (maps_to<double, double>([](auto x) { return x * x - x * x; }, {a}, {0x1p-54}, ik::FloatMode::fused)));
}

TEST(FloatMode, FusingLeavesTheMathLibraryAlone) {
  std::vector<float> inputs, expected;
  for (int i = 1; i < 60; ++i) {
    inputs.push_back(static_cast<float>(i) * 0.37F);
    expected.push_back(ik::sin(ik::log(ik::exp(inputs.back()))));
  }
  EXPECT_TRUE(
      maps_to([](auto x) { return ik::sin(ik::log(ik::exp(x))); }, inputs, expected, ik::FloatMode::fused));
}

// The bounds of docs/math.md.
TEST(FloatMode, FastStaysWithinItsBounds) {
  const ik::Kernel fast(
      [](View<const float> in, View<float, 2> out) {
        const auto i = ik::index();
        out(0, i) = 3.0F / in[i];
        out(1, i) = ik::sqrt(in[i]);
        out(2, i) = ik::exp(-in[i]);
        out(3, i) = ik::log(in[i]);
      },
      {.mode = ik::FloatMode::fast});
  std::vector<float> inputs(4000);
  for (std::size_t i = 0; i < inputs.size(); ++i) inputs[i] = 0.02F * static_cast<float>(i + 1);
  ik::Array<float, 2> out({4, inputs.size()});
  fast.launch(inputs.size(), ik::Array<float>(inputs), out);

  const auto results = out.read();
  constexpr double ulp = 0x1p-23;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const double x = inputs[i];
    ASSERT_NEAR(results(0, i), 3 / x, 2 * ulp * 3 / x);
    ASSERT_NEAR(results(1, i), std::sqrt(x), 2 * ulp * std::sqrt(x));
    ASSERT_NEAR(results(2, i), std::exp(-x), (3 + 1.2 * x) * ulp * std::exp(-x));
    ASSERT_NEAR(results(3, i), std::log(x), 3 * ulp * std::max(1.0, std::abs(std::log(x))));
  }
}

}  // namespace

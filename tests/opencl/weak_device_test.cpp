// A device without f64, subnormals or exact division.
#include "support/each.hpp"

namespace {

TEST(AWeakDevice, SaysWhatItLacks) {
  EXPECT_FALSE(ik::default_device().same_bits());
  EXPECT_THAT(ik::default_device().description(), testing::HasSubstr("; lacks f64"));
}

TEST(AWeakDevice, ConvertsLargeIntegersWithoutF64) {
  EXPECT_TRUE(
      (maps_to<std::uint32_t, float>([](auto x) { return ik::cast<float>(x); }, {4'000'000'000U}, {4e9F})));
  EXPECT_TRUE((maps_to<float, std::uint32_t>([](auto x) { return ik::cast<std::uint32_t>(x); },
                                             {4e9F, 5e9F, -1}, {4'000'000'000U, UINT32_MAX, 0})));
}

TEST(AWeakDevice, NeverNarrowsF64) {
  const int line = __LINE__ + 1;
  const ik::Kernel tenth = [](View<float> y) { y[0] = ik::cast<float>(ik::cast<double>(y[0]) * 0.1); };
  ik::Array<float> y{30};
  EXPECT_THAT([&] { tenth.launch(1, y); },
              testing::AllOf(fails_with(IK_ERROR_KERNEL, "weak_device_test.cpp:" + std::to_string(line)),
                             fails_with(IK_ERROR_KERNEL, "uses f64, which this OpenCL device lacks")));
  tenth.launch_on(ik::Device("interp"), 1, y);
  EXPECT_EQ(y.read()[0], 3);
}

TEST(AWeakDevice, RunsTheF32Math) {
  const auto all = [](auto x) {
    return std::array{ik::exp(-x / 1e6F), ik::log(x), ik::sin(x), ik::cos(x), ik::pow(x, 0.25F), ik::erf(x)};
  };
  const ik::Kernel kernel = [&](View<const float> in, View<float, 2> out) {
    const auto results = all(Value<float>(in[ik::index()]));
    for (std::size_t k = 0; k < results.size(); ++k) out(k, ik::index()) = results[k];
  };
  const std::vector<float> inputs{0.3F, 1.5F, 40, 3e6F};
  ik::Array<float, 2> out({6, inputs.size()});
  kernel.launch(inputs.size(), ik::Array<float>(inputs), out);
  const auto results = out.read();
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const auto expected = all(inputs[i]);
    for (std::size_t k = 0; k < expected.size(); ++k)
      EXPECT_NEAR(results(k, i), expected[k], 1e-6 * std::abs(expected[k])) << k << " of " << inputs[i];
  }
}

}  // namespace

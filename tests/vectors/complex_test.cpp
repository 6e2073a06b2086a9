#include <complex>

#include "vectors/both_sides.hpp"

namespace {

using Z = ik::Complex<double>;

// Each function is found through its argument, so one text serves both libraries.
TEST(Complex, AgreesWithTheStandardLibrary) {
  const auto all = [](auto a, auto b) {
    return std::tuple{a * b,
                      a / b,
                      1.5 / a - (2.0 - conj(b)),
                      exp(a),
                      log(a),
                      sqrt(a),
                      sin(a),
                      cos(b),
                      pow(a, b),
                      pow(a, 0.5) * abs(b) + arg(a) * norm(b)};
  };
  const std::vector<Z> as{{1, 2}, {-3, 0.5}, {-4, 0.0}, {-4, -0.0}, {1e-3, -7}},
      bs{{0.5, -2}, {3, 1}, {-1, 1}, {2, 0}, {0, 1}};
  const auto traced = ik::evaluate(ik::map(all, ik::Array<Z>(as), ik::Array<Z>(bs)));
  for (std::size_t i = 0; i < as.size(); ++i) {
    const auto plain = all(as[i], bs[i]);
    const auto expected = all(std::complex(as[i].re, as[i].im), std::complex(bs[i].re, bs[i].im));
    const auto compare = [&](Z found, Z in_kernel, std::complex<double> truth) {
      EXPECT_LE(std::abs(std::complex(found.re, found.im) - truth), 2e-15 * std::abs(truth))
          << "case " << i << ": " << truth;
      EXPECT_TRUE(same_bits(found.re, in_kernel.re) && same_bits(found.im, in_kernel.im))
          << "case " << i << ": " << truth;
    };
    [&]<std::size_t... K>(std::index_sequence<K...>) {
      (compare(std::get<K>(plain), std::get<K>(traced).read()[i], std::get<K>(expected)), ...);
    }(std::make_index_sequence<std::tuple_size_v<decltype(plain)>>());
  }
}

TEST(Complex, ReachesTheEndsOfTheRange) {
  EXPECT_TRUE((Z{1e300, 1e300} / Z{2e300, 2e300} == Z{0.5, 0}));
  EXPECT_TRUE((Z{0x1p1022, 0x1p1022} / Z{0x1p1023, 0x1p1023} == Z{0.5, 0}));
  EXPECT_DOUBLE_EQ(ik::log(Z{1.5e308, 1.5e308}).re, std::log(1.5e308) + std::log(2.0) / 2);
  EXPECT_DOUBLE_EQ(ik::log(Z{1, 1e-10}).re, 5e-21);
  EXPECT_DOUBLE_EQ(ik::exp(Z{710, 1.5}).re, std::exp(355.0) * std::cos(1.5) * std::exp(355.0));
  EXPECT_TRUE((ik::sin(Z{0, 1000}) == Z{0, INFINITY} && ik::cos(Z{0, 1000}) == Z{INFINITY, 0}));
  EXPECT_TRUE((ik::sqrt(Z{0, 0x1p1023}) == Z{0x1p511, 0x1p511}));
  EXPECT_TRUE((ik::sqrt(Z{-0x1p-1074, 0}) == Z{0, 0x1p-537}));
  EXPECT_TRUE(
      (ik::sqrt(Z{0, 0}) == Z{0, 0} && ik::pow(Z{0, 0}, 2) == Z{0, 0} && ik::pow(Z{0, 0}, 0) == Z{1, 0}));
  EXPECT_TRUE((ik::exp(Z{1000, 0}) == Z{INFINITY, 0}));
}

TEST(Complex, WorksInExpressions) {
  const ik::Array<float> x{3, 5}, y{4, 12};
  const auto z = ik::complex(x, y);
  EXPECT_THAT((ik::abs(z) + ik::imag(z * ik::conj(z) + z)).to_vector(), testing::ElementsAre(9, 25));
}

}  // namespace

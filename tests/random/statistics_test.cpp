// Compares samples with each distribution's exact CDF. --gtest_repeat=N goes on to new seeds.
#include <algorithm>
#include <cmath>
#include <functional>

#include "support/errors.hpp"

#ifndef SAMPLE_SIZE
#define SAMPLE_SIZE (1 << 18)
#endif

namespace {

using Cdf = std::function<double(double)>;
constexpr std::size_t sample_size = SAMPLE_SIZE;
constexpr double most_deviations = 4.5;

std::uint64_t new_seed() {
  static std::uint64_t seed = 0;
  return ++seed;
}

double normal_cdf(double x) { return std::erfc(-x / std::sqrt(2.0)) / 2; }

double gamma_cdf(double shape, double x) {
  if (x <= 0) return 0;
  // Wilson and Hilferty's form is off by about 0.005 / shape.
  const double cube_root_less_1 = std::expm1(std::log1p((x - shape) / shape) / 3);
  const double deviations = (cube_root_less_1 + 1 / (9 * shape)) * 3 * std::sqrt(shape);
  if (shape > 1e4 || deviations > 20) return normal_cdf(deviations);
  double sum = 0, term = 1 / shape;
  for (int k = 1; term > sum * 1e-16; term *= x / (shape + k++)) sum += term;
  return sum * std::exp(shape * std::log(x) - x - std::lgamma(shape));
}

// Edges near fixed quantiles, finer in the tails. Each is midway between two Ts, so rounding favours no bin.
template <class T>
std::vector<double> bin_edges(const Cdf& cdf, double low, double high) {
  std::vector<double> levels, edges;
  for (int k = 1; k < 64; ++k) levels.push_back(k / 64.0);
  for (int parts = 256; parts * std::size_t{32} <= sample_size; parts *= 4) {
    levels.insert(levels.end(), {1.0 / parts, 1 - 1.0 / parts});
  }
  for (const double level : levels) {
    double below = low, above = high;
    for (int step = 0; step < 120; ++step) {
      const double middle = (below + above) / 2;
      (cdf(middle) < level ? below : above) = middle;
    }
    if constexpr (std::is_integral_v<T>) {
      edges.insert(edges.end(), {std::round(above) - 0.5, std::round(above) + 0.5});
    } else {
      const auto near = static_cast<T>(above);
      edges.push_back((double{near} + std::nextafter(near, T(INFINITY))) / 2);
    }
  }
  std::ranges::sort(edges);
  edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
  return edges;
}

// Pearson's statistic, as a number of standard deviations. Too good a fit is negative.
double misfit(const std::vector<double>& counts, const std::vector<double>& probabilities) {
  double total = 0, sum = 0, freedom = -1;
  for (const double count : counts) total += count;
  for (std::size_t bin = 0; bin < counts.size(); ++bin) {
    const double expected = total * probabilities[bin];
    if (expected == 0 && counts[bin] == 0) continue;
    sum += std::pow(counts[bin] - expected, 2) / expected;
    ++freedom;
  }
  return (std::cbrt(sum / freedom) - 1 + 2 / (9 * freedom)) / std::sqrt(2 / (9 * freedom));
}

// Nearly all of the distribution lies between low and high.
template <class Distribution>
double misfit(const Distribution& distribution, const Cdf& cdf, double low, double high) {
  using T = typename Distribution::value_type;
  const std::vector<double> edges = bin_edges<T>(cdf, low, high);
  std::vector<double> counts(edges.size() + 1), probabilities;
  double before = 0;
  for (const double edge : edges) probabilities.push_back(cdf(edge) - std::exchange(before, cdf(edge)));
  probabilities.push_back(1 - before);
  const double* const first = edges.data();
  for (const T draw : ik::random_array(sample_size, distribution, {new_seed()}).to_vector()) {
    std::size_t bin = 0;
    for (std::size_t step = 128, last = edges.size(); step != 0; step /= 2) {
      if (bin + step <= last && first[bin + step - 1] <= static_cast<double>(draw)) bin += step;
    }
    ++counts[bin];
  }
  return misfit(counts, probabilities);
}

auto fits() { return testing::DoubleNear(0, most_deviations); }

TEST(Statistics, NoticeAnErrorOfTwoPercent) {
  EXPECT_GT(misfit(ik::Normal<float>{0, 1.02F}, normal_cdf, -9, 9), most_deviations);
}

TEST(Statistics, IntegersAreUnbiased) {
  const auto dice = [](double x) { return std::clamp(std::floor(x) + 3, 0.0, 6.0) / 6; };
  EXPECT_THAT(misfit(ik::UniformInteger<int>{-2, 4}, dice, -3, 5), fits());
  // Without rejection, scaling would give every third of these twice as often, and a remainder the lowest
  // third.
  const auto by_third_and_remainder = []<class U>(U third) {
    std::vector<double> counts(9);
    for (const U draw :
         ik::random_array(sample_size, ik::UniformInteger<U>{0, 3 * third}, {new_seed()}).to_vector()) {
      ++counts.at(draw / third * 3 + draw % 3);
    }
    return misfit(counts, std::vector(9, 1.0 / 9));
  };
  EXPECT_THAT(by_third_and_remainder(std::uint32_t{1} << 30), fits());
  EXPECT_THAT(by_third_and_remainder(std::uint64_t{1} << 62), fits());
}

template <class T>
class Reals : public testing::Test {};
using RealTypes = testing::Types<float, double>;
TYPED_TEST_SUITE(Reals, RealTypes, );

TYPED_TEST(Reals, FitUniformNormalAndExponential) {
  EXPECT_THAT(misfit(ik::Uniform<TypeParam>{-1, 3}, [](double x) { return (x + 1) / 4; }, -1, 3), fits());
  EXPECT_THAT(
      misfit(ik::Normal<TypeParam>{5, 2}, [](double x) { return normal_cdf((x - 5) / 2); }, -20, 30), fits());
  EXPECT_THAT(
      misfit(ik::Exponential<TypeParam>{4}, [](double x) { return -std::expm1(-4 * x); }, 0, 9), fits());
}

TYPED_TEST(Reals, FitGamma) {
  for (const double shape : {0.25, 0.96875, 1.0, 2.5, 40.0, 1e6, 1e10}) {
    const ik::Gamma<TypeParam> gamma{TypeParam(shape), 2};
    EXPECT_THAT(misfit(
                    gamma, [&](double x) { return gamma_cdf(shape, x / 2); }, 0, 4 * shape + 60),
                fits())
        << "shape " << shape;
  }
}

TYPED_TEST(Reals, FitPoisson) {
  for (const double mean : {0x1p-7, 1.0, 9.96875, 10.0, 17.25, 300.5, 1e6, 0x1p33}) {
    const auto cdf = [&](double x) { return x < 0 ? 0 : 1 - gamma_cdf(std::floor(x) + 1, mean); };
    EXPECT_THAT(misfit(ik::Poisson<TypeParam>{TypeParam(mean)}, cdf, -1, 2 * mean + 60), fits())
        << "mean " << mean;
  }
}

TEST(Statistics, PoissonReachesIntegersThatFloatCannotHold) {
  std::vector<double> counts(16);
  for (const auto draw : ik::random_array(sample_size, ik::Poisson<float>{1e9}, {new_seed()}).to_vector()) {
    ++counts[draw % 16];
  }
  EXPECT_THAT(misfit(counts, std::vector(16, 1.0 / 16)), fits());
}

TEST(Statistics, NeighbouringDrawsStreamsAndSeedsAreIndependent) {
  const ik::Draws draws{.seed = 2 * new_seed() + 1000};
  const auto octiles = [](const ik::Draws& which) {
    std::vector<float> sample = ik::random_array(sample_size, ik::Normal<float>(), which).to_vector();
    for (float& x : sample) x = std::fmin(std::floor(8 * static_cast<float>(normal_cdf(x))), 7.0F);
    return sample;
  };
  const std::vector<float> first = octiles(draws);
  for (const ik::Draws& next :
       {ik::Draws{draws.seed, 0, 1}, {draws.seed, 0, 4}, {draws.seed, 1}, {draws.seed + 1}}) {
    const std::vector<float> second = octiles(next);
    std::vector<double> counts(64);
    // Pairs that share no draw.
    for (std::size_t i = 0; i < sample_size; i += 8)
      ++counts[static_cast<std::size_t>(8 * first[i] + second[i])];
    EXPECT_THAT(misfit(counts, std::vector(64, 1.0 / 64)), fits());
  }
}

}  // namespace

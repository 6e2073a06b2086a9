#include "algorithms/data.hpp"

namespace {

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

TEST(Sum, IsRightAtEveryEdgeOfATile) {
  const std::vector<int> numbers = random_numbers<int>(long_length());
  const Ints x(numbers);
  for (const std::size_t n :
       std::vector<std::size_t>{0, 1, 2, 33, 255, 256, 257, 4097, 8191, 8192, 8193, numbers.size() - 1})
    EXPECT_EQ(ik::sum(x.slice(1, n + 1)),
              std::reduce(&numbers[1], &numbers[1] + n, int64_t{0}, std::plus<int64_t>()))
        << n;
}

// The order is part of the result, so it is spelled out here once more.
float in_the_documented_order(std::vector<float> numbers) {
  const auto fold = [](const std::vector<float>& from, std::size_t first, std::size_t last,
                       std::size_t width) {
    std::vector<float> columns(&from[first], &from[first] + std::min(width, last - first));
    for (std::size_t i = first + width; i < last; ++i) columns[(i - first) % width] += from[i];
    return columns;
  };
  while (numbers.size() > 1) {
    std::vector<float> totals;
    for (std::size_t first = 0; first < numbers.size(); first += 8192) {
      std::vector<float> columns = fold(numbers, first, std::min(first + 8192, numbers.size()), 256);
      for (const std::size_t width : {32, 4, 1}) columns = fold(columns, 0, columns.size(), width);
      totals.push_back(columns[0]);
    }
    numbers = totals;
  }
  return numbers[0];
}

TEST(Sum, AddsFloatsInAnOrderThatOnlyTheLengthDecides) {
  std::vector<float> numbers = random_numbers<float>(long_length());
  const Floats x(numbers);
  EXPECT_EQ(ik::sum(x), in_the_documented_order(numbers));
  for (float& number : numbers) number = ik::exp(number) * number;
  EXPECT_EQ(ik::sum(ik::exp(x) * x), in_the_documented_order(numbers));
}

TEST(Sum, RunsAlongEachAxisOfABroadcast) {
  for (const ik::Shape<3>& shape : {ik::Shape<3>{2, 3, 300}, {70, 2, 5}, {2, 1100, 1}, {2, 0, 3}}) {
    const std::vector<int> cells = random_numbers<int>(shape.size()), rows = random_numbers<int>(shape[1], 2);
    const auto x = ik::Array<int, 3>(cells, shape) ^ ik::Array<int, 2>(rows, {shape[1], 1});
    for (int axis = 0; axis < 3; ++axis) {
      const std::size_t first = axis == 0 ? 1 : 0, second = axis == 2 ? 1 : 2;
      std::vector<int64_t> expected(shape[first] * shape[second]);
      for (std::size_t i = 0; i < cells.size(); ++i) {
        const std::array at{i / shape[2] / shape[1], i / shape[2] % shape[1], i % shape[2]};
        expected[at[first] * shape[second] + at[second]] += cells[i] ^ rows[at[1]];
      }
      const auto sums = ik::sum(x, axis);
      EXPECT_EQ(sums.shape(), ik::Shape<2>(shape[first], shape[second]));
      EXPECT_TRUE(holds(sums, expected)) << "axis " << axis << " of " << shape[0] << " x " << shape[1];
    }
  }
  EXPECT_THAT([] { ik::sum(Floats(3), 1); }, fails_with(IK_ERROR_ARGUMENT, "the shape (3) has no axis 1"));
}

TEST(Sum, OfColumnsIsAlikeEverywhere) {
  const ik::Array<float, 2> x(random_numbers<float>(2000 * 17), {2000, 17});
  alike_everywhere([&] { return ik::sum(x, 0); });
}

TEST(Extremes, IgnoreNaNsAndGiveTheFirstPlace) {
  std::vector<float> numbers = random_numbers<float>(20'000);
  numbers[0] = numbers[19'999] = not_a_number;
  numbers[17'000] = numbers[300] = numbers[555] = 2;
  numbers[18'001] = -2;
  const Floats x(numbers);
  EXPECT_EQ(ik::minimum(x), -2);
  EXPECT_EQ(ik::maximum(x), 2);
  EXPECT_EQ(ik::argmin(x), 18'001);
  EXPECT_EQ(ik::argmax(x), 300);
  EXPECT_TRUE(std::isnan(ik::sum(x)));

  const Floats unknown{not_a_number, not_a_number};
  EXPECT_TRUE(std::isnan(ik::minimum(unknown)));
  EXPECT_EQ(ik::argmin(unknown), 0);
  const ik::Array<int, 2> table(std::vector{5, 1, 1, 0, 9, 0}, {2, 3});
  EXPECT_THAT(ik::argmin(table, 0).to_vector(), ElementsAre(1, 0, 1));
  EXPECT_THAT(ik::argmin(table, 1).to_vector(), ElementsAre(1, 0));
  EXPECT_THAT([] { ik::argmax(Floats()); },
              fails_with(IK_ERROR_ARGUMENT, "no result for no elements, and the shape is (0)"));
}

TEST(Moments, SurviveALargeMean) {
  EXPECT_EQ(ik::mean(Ints{INT_MAX, INT_MAX - 1}), INT_MAX - 0.5);
  EXPECT_DOUBLE_EQ(ik::variance(ik::Array<double>{1, 2, 3, 4} + 1e9), 5.0 / 3);
  const ik::Array<float, 2> close(std::vector<float>{1e7F, 1, 1e7F + 1, 3}, {2, 2});
  EXPECT_THAT(ik::variance(close, 0).to_vector(), ElementsAre(0.5, 2));
  EXPECT_TRUE(std::isnan(ik::mean(Floats())));
  EXPECT_TRUE(std::isnan(ik::variance(Floats())));
  EXPECT_TRUE(std::isnan(ik::variance(Floats{1})));
}

struct Span {
  std::int8_t low;
  double high;
};
ISOKERN_STRUCT(Span, low, high);

TEST(Reduce, TakesUsersTypesAndUsesTheInitialValueOnce) {
  const auto widen = [](Value<Span> a, Value<Span> b) {
    return Value<Span>{ik::min(a.low, b.low), ik::max(a.high, b.high)};
  };
  const auto spans = ik::map([](auto i) { return Value<Span>{i % 100 + 3, i}; }, ik::iota(40'000));
  const Span all = ik::reduce(spans, {50, 0}, widen);
  EXPECT_TRUE(all.low == 3 && all.high == 39'999);
  EXPECT_EQ(ik::reduce(ik::iota(40'000), 7, std::plus<>()), 7 + 20'000 * 39'999);
  EXPECT_EQ(ik::reduce(ik::iota(0), 7, std::plus<>()), 7);
  EXPECT_THAT(ik::reduce(ik::iota<2>({2, 3}) + 1, 10, std::multiplies<>(), 1).to_vector(),
              ElementsAre(60, 1200));
  EXPECT_TRUE(ik::any(ik::iota(999) == 998) && !ik::all(ik::iota(999)) && ik::all(Ints()) &&
              !ik::any(Ints()));
  EXPECT_TRUE(ik::mean(ik::Array<ik::Vec2<float>>{{1, 2}, {2, 6}}) == ik::Vec2<float>({1.5, 4}));
}

TEST(Histogram, CountsHalfOpenBins) {
  EXPECT_THAT(
      ik::histogram(Floats{0, -0.0F, 0.99F, 1, 2.9999998F, 3, -1e-30F, not_a_number}, 3, 0, 3).to_vector(),
      ElementsAre(3, 1, 1));
  const std::vector<std::uint16_t> numbers = random_numbers<std::uint16_t>(70'001);
  for (const int bins : {49, 4096, 60'000}) {
    std::vector<int64_t> expected(bins);
    for (const int number : numbers) expected[number % bins] += 1;
    EXPECT_TRUE(holds(ik::histogram(ik::Array<std::uint16_t>(numbers) % bins, bins, 0, bins), expected))
        << bins;
  }
  EXPECT_THAT(ik::histogram(Floats(), 2, 0, 1).to_vector(), ElementsAre(0, 0));
  EXPECT_THAT([] { ik::histogram(Floats(1), 0, 0, 1); },
              fails_with(IK_ERROR_ARGUMENT, "from 1 to 2^31 - 1 bins"));
  EXPECT_THAT([] { ik::histogram(Floats(1), 2, 1, 1); }, fails_with(IK_ERROR_ARGUMENT, "needs low < high"));
}

TEST(Reduce, NarrowsNeitherTheElementsNorTheInitialValue) {
  const Ints x{2'000'000'000, 2'000'000'000};
  EXPECT_EQ(ik::reduce(x, int64_t{0}, std::plus<>()), 4'000'000'000);
  EXPECT_EQ(ik::reduce(x > 0, 0.5, std::plus<>()), 2.5);
  EXPECT_EQ(ik::reduce(Floats{0.25, 0.5}, 0, std::plus<>()), 0.75);
  EXPECT_THAT(ik::exclusive_scan(ik::Array<std::uint8_t>{200, 1}, 1000).to_vector(), ElementsAre(1000, 1200));
}

}  // namespace

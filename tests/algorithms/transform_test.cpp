#include <complex>

#include "algorithms/data.hpp"

namespace {

template <class T>
void expect_product(std::size_t rows, std::size_t depth, std::size_t columns) {
  const std::vector<T> a = random_numbers<T>(rows * depth), b = random_numbers<T>(depth * columns, 2);
  std::vector<T> expected(rows * columns);
  for (std::size_t i = 0; i < expected.size(); ++i) {
    for (std::size_t k = 0; k < depth; ++k) {
      const T x = a[i / columns * depth + k], y = b[k * columns + i % columns];
      expected[i] = std::is_integral_v<T> ? x * y + expected[i] : static_cast<T>(ik::fma(x, y, expected[i]));
    }
  }
  const auto product = ik::matmul(ik::Array<T, 2>(a, {rows, depth}), ik::Array<T, 2>(b, {depth, columns}));
  EXPECT_EQ(product.shape(), ik::Shape<2>(rows, columns));
  EXPECT_TRUE(holds(product, expected)) << rows << " x " << depth << " x " << columns;
}

TEST(Matmul, IsOneChainOfFmasForEachElement) {
  for (const auto& [rows, depth, columns] :
       {std::array{1, 1, 1}, {3, 0, 2}, {0, 3, 2}, {7, 201, 33}, {193, 9, 195}})
    expect_product<float>(rows, depth, columns);
  expect_product<double>(98, 17, 35);
  expect_product<unsigned>(5, 3, 4);
  const ik::Array<float, 2> tiny(std::vector{1e-30F}, {1, 1});
  EXPECT_TRUE(holds(ik::matmul(tiny, -tiny), {-0.0F}));
}

TEST(Matmul, TakesAVectorOnEitherSide) {
  const ik::Array<int, 2> table(std::vector{1, 2, 3, 4, 5, 6}, {2, 3});
  EXPECT_THAT(ik::matmul(table, Floats{1, 10, 100}).to_vector(), ElementsAre(321, 654));
  EXPECT_THAT(ik::matmul(Ints{1, 10}, table).to_vector(), ElementsAre(41, 52, 63));
  EXPECT_THAT(ik::matmul(ik::iota<2>({2, 1000}), ik::iota(1000) % 2).to_vector(),
              ElementsAre(250'000, 750'000));
  EXPECT_THAT([&] { ik::matmul(table, table); },
              fails_with(IK_ERROR_ARGUMENT, "the shapes (2, 3) and (2, 3) have no matrix product"));
  EXPECT_THAT([&] { ik::matmul(table, Ints{1}); }, fails_with(IK_ERROR_ARGUMENT, "(2, 3) and (1)"));
}

using Exact = std::complex<long double>;

std::vector<Exact> exact_transform(const std::vector<Exact>& x) {
  const std::size_t half = x.size() / 2;
  if (half == 0) return x;
  std::array<std::vector<Exact>, 2> parts;
  for (std::size_t i = 0; i < x.size(); ++i) parts[i % 2].push_back(x[i]);
  for (auto& part : parts) part = exact_transform(part);
  std::vector<Exact> result(x.size());
  for (std::size_t k = 0; k < half; ++k) {
    const Exact turned = parts[1][k] * std::polar(1.0L, -std::numbers::pi_v<long double> * k / half);
    result[k] = parts[0][k] + turned;
    result[k + half] = parts[0][k] - turned;
  }
  return result;
}

template <class T>
void expect_transform(std::size_t rows, int bits, bool inverse) {
  const std::size_t n = std::size_t{1} << bits;
  std::vector<T> numbers = random_numbers<T>(2 * rows * n);
  const auto x = ik::Array<ik::Complex<T>, 2>::wrap(
      {reinterpret_cast<ik::Complex<T>*>(numbers.data()), rows * n}, {rows, n});
  const std::vector<T> found = alike_everywhere([&] {
                                 const auto y = (inverse ? ik::ifft(x) : ik::fft(x)).to_vector();
                                 return ik::Array<T>(std::span(&y[0].re, numbers.size()));
                               }).to_vector();
  const auto as_read = [&](const T* parts) { return Exact(parts[0], inverse ? -parts[1] : parts[1]); };
  for (std::size_t row = 0; row < rows; ++row) {
    std::vector<Exact> input(n);
    for (std::size_t i = 0; i < n; ++i)
      input[i] = as_read(&numbers[2 * (row * n + i)]) / static_cast<long double>(inverse ? n : 1);
    const std::vector<Exact> expected = exact_transform(input);
    long double error = 0, size = 0;
    for (std::size_t i = 0; i < n; ++i) {
      error += std::norm(as_read(&found[2 * (row * n + i)]) - expected[i]);
      size += std::norm(expected[i]);
    }
    ASSERT_LE(std::sqrt(error / size), 2 * std::numeric_limits<T>::epsilon())
        << "2^" << bits << ", row " << row;
  }
}

TEST(Fft, IsAccurateAndAlikeEverywhere) {
  // A CPU's OpenCL driver takes seconds over each length.
  const ik::Device device = ik::default_device();
  const bool compiles_slowly = device.backend() == "opencl" && !device.is_gpu();
  for (int bits = 0; bits <= 14; ++bits) {
    if (!compiles_slowly || bits == 5)
      expect_transform<float>(bits < 10 ? (4096 >> bits) + 3 : 3, bits, bits % 3 == 1);
  }
  expect_transform<double>(1, 13, true);
  if (long_length() > 1 << 18 && !compiles_slowly) expect_transform<float>(1, 19, false);
}

TEST(Fft, NeedsAPowerOfTwo) {
  using Signal = ik::Array<ik::Complex<float>, 2>;
  EXPECT_THAT([] { ik::fft(Signal({2, 12})); },
              fails_with(IK_ERROR_ARGUMENT, "a power of two, up to 2^32, and the shape is (2, 12)"));
  EXPECT_TRUE(ik::fft(Signal({0, 8})).empty() && ik::fft(Signal({3, 0})).empty());
}

}  // namespace

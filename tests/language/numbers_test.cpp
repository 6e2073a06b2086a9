#include <limits>

#include "support/each.hpp"

namespace {

using std::int64_t;
using std::uint32_t;
using std::uint64_t;
using std::uint8_t;

TEST(Integers, NarrowUnsignedOnesStayUnsigned) {
  const auto low_byte = [](auto x) { return ik::cast<uint8_t>(x); };
  EXPECT_TRUE((maps_on_both_sides<int, int>(low_byte, {0x1C8}, {200})));
  EXPECT_TRUE((maps_on_both_sides<int, bool>([&](auto x) { return low_byte(x) > 100; }, {0x1C8, 0x108},
                                             {true, false})));
  EXPECT_TRUE((maps_on_both_sides<int, int>([&](auto x) { return low_byte(x) >> 1; }, {0x1C8}, {100})));
  EXPECT_TRUE(
      (maps_on_both_sides<int, float>([&](auto x) { return ik::cast<float>(low_byte(x)); }, {0x1C8}, {200})));
}

TEST(Integers, KeepTheirSignedness) {
  EXPECT_TRUE((maps_to<uint32_t, bool>([](auto u) { return u > 7; }, {0x90000000}, {true})));
  EXPECT_TRUE((maps_to<uint32_t, int64_t>([](auto u) { return u / 3; }, {0x90000000}, {805306368})));
  EXPECT_TRUE((maps_to<uint32_t, int64_t>([](auto u) { return u >> 28; }, {0x90000000}, {9})));
  EXPECT_TRUE((maps_to<uint32_t, float>([](auto u) { return u; }, {4000000000}, {4e9F})));
}

template <class T>
void divide_by_constants() {
  constexpr T most = std::numeric_limits<T>::max(), least = std::numeric_limits<T>::min();
  std::vector<T> divisors{2, 3, 7, 10, 64, 125, most, most / 2, most / 2 + 1, most / 2 + 2};
  if constexpr (std::is_signed_v<T>) divisors.insert(divisors.end(), {-2, -3, -7, least, least + 1});
  std::vector<T> dividends{0, 1, most, most - 1, least, least + 1};
  for (const T divisor : divisors) {
    for (const T signed_multiple : {divisor, static_cast<T>(most / divisor * divisor)}) {
      const uint64_t multiple = static_cast<std::make_unsigned_t<T>>(signed_multiple);
      for (const uint64_t nearby : {multiple - 1, multiple, 0 - multiple, 1 - multiple})
        dividends.push_back(static_cast<T>(nearby));
    }
  }
  const ik::Kernel divide = [&](View<const T> in, View<T, 3> out) {
    for (std::size_t k = 0; k < divisors.size(); ++k) {
      const Value<T> dividend = in[ik::index()], divisor = divisors[k];
      // Not with operators, which would promote the narrow types.
      for (const int part : {0, 1})
        out(part, k, ik::index()) = Value<T>(ik::detail::Computed{ik::detail::emit(
            part == 0 ? "div" : "rem", ik::detail::type_of<T>(), {dividend.current(), divisor.current()})});
    }
  };
  ik::Array<T, 3> results({2, divisors.size(), dividends.size()});
  divide.launch(dividends.size(), ik::Array<T>(dividends), results);
  const auto got = results.read();
  for (std::size_t k = 0; k < divisors.size(); ++k) {
    for (std::size_t i = 0; i < dividends.size(); ++i) {
      ASSERT_EQ(got(0, k, i), dividends[i] / divisors[k]) << +dividends[i] << " / " << +divisors[k];
      ASSERT_EQ(got(1, k, i), dividends[i] % divisors[k]) << +dividends[i] << " % " << +divisors[k];
    }
  }
}

TEST(Integers, DivideByConstants) {
  divide_by_constants<std::int8_t>();
  divide_by_constants<std::uint16_t>();
  divide_by_constants<std::int32_t>();
  divide_by_constants<uint32_t>();
  divide_by_constants<int64_t>();
  divide_by_constants<uint64_t>();
}

// NVIDIA's OpenCL has got this wrong.
TEST(Integers, TheLowestShortIsItsOwnNegation) {
  const ik::Kernel compare = [](View<const std::int16_t> a, View<const std::int16_t> b, View<int> differ) {
    const auto i = ik::index();
    differ[i] = a[i] != ik::cast<std::int16_t>(0 - b[i]);
  };
  ik::Array<int> differ(3);
  compare.launch(3, repeated<std::int16_t>({INT16_MIN, 5, 5}, 3),
                 repeated<std::int16_t>({INT16_MIN, -5, 5}, 3), differ);
  EXPECT_TRUE(repeats(differ, {0, 0, 1}));
}

// A GPU takes four of these products at a time, from bytes that it picks out of several words.
template <class Pixel, class Weight>
void sum_products_of_bytes() {
  const std::size_t length = wide_launch() + 1;
  constexpr std::array places{0, 1, 2, 3, 4, 13, 6, 9, 5, 8, 3, 10, 11};
  const auto filter = [&](const auto& in, const auto& weights, auto i) {
    auto sum = in[i + 7] * 200 + 5;
    for (std::size_t k = 0; k < places.size(); ++k) {
      const int constant = 127 - 21 * static_cast<int>(k);
      sum += in[i + places[k]] * weights[k];
      sum += k % 4 == 0 ? +in[i + k] : constant * in[i + k];
    }
    return sum;
  };
  std::vector<Pixel> in(length + 16);
  std::vector<Weight> weights(places.size());
  for (std::size_t i = 0; i < in.size(); ++i) in[i] = static_cast<Pixel>(i * i * 37 >> 3);
  for (std::size_t k = 0; k < weights.size(); ++k) weights[k] = static_cast<Weight>(128 + 59 * k);
  std::vector<int> expected(length);
  for (std::size_t i = 0; i < length; ++i) expected[i] = filter(in, weights, i);

  const ik::Kernel kernel = [&](View<const Pixel> pixels, View<const Weight> factors, View<int> out) {
    out[ik::index()] = filter(pixels, factors, ik::index());
  };
  ik::Array<int> out(length);
  kernel.launch(length, ik::Array<Pixel>(in), ik::Array<Weight>(weights), out);
  EXPECT_TRUE(repeats(out, expected));
  EXPECT_NE(kernel.show("cuda").find("dp4a"), std::string::npos);
}

TEST(Integers, SumProductsOfBytes) {
  sum_products_of_bytes<uint8_t, std::int8_t>();
  sum_products_of_bytes<uint8_t, uint8_t>();
  sum_products_of_bytes<std::int8_t, std::int8_t>();
  sum_products_of_bytes<std::int8_t, uint8_t>();
}

TEST(Integers, PromoteAsInCpp) {
  EXPECT_TRUE((maps_to<int, bool>([](auto m) { return m < 5U; }, {-1, 4}, {false, true})));
  EXPECT_TRUE((maps_to<uint8_t, int>([](auto b) { return b + b; }, {200}, {400})));
  EXPECT_TRUE((maps_to<uint8_t, int>([](auto b) { return ~b; }, {200}, {-201})));
  EXPECT_TRUE((maps_to<uint8_t, int>([](auto b) { return b += 100; }, {200}, {44})));
  EXPECT_TRUE((maps_to<int, double>([](auto i) { return i / 2 + i / 2.0; }, {5}, {4.5})));
  static_assert(std::is_same_v<decltype(Value<float>() * 2), Value<float>>);
  static_assert(std::is_same_v<decltype(Value<float>() * 2.0), Value<double>>);
  static_assert(std::is_same_v<decltype(Value<short>() << Value<int64_t>()), Value<int>>);
}

TEST(Integers, HaveOneResultWhereCppHasNone) {
  EXPECT_TRUE(
      (maps_to<int, int>([](auto d) { return INT32_MIN / d; }, {0, -1, 2}, {0, INT32_MIN, INT32_MIN / 2})));
  EXPECT_TRUE((maps_to<int, int>([](auto d) { return INT32_MIN % d; }, {0, -1, 3}, {INT32_MIN, 0, -2})));
  EXPECT_TRUE(
      (maps_to<int, int>([](auto n) { return 1 << n; }, {31, 32, 33, -1}, {INT32_MIN, 1, 2, INT32_MIN})));
  EXPECT_TRUE((maps_to<int, bool>([](auto x) { return x + 1 > x; }, {INT32_MAX, 0}, {false, true})));
}

TEST(Floats, SaturateWhenCastToIntegers) {
  EXPECT_TRUE((maps_on_both_sides<float, int>([](auto x) { return ik::cast<int>(x); },
                                              {NAN, 3e9F, -3e9F, -1.9F}, {0, INT32_MAX, INT32_MIN, -1})));
  EXPECT_TRUE((maps_on_both_sides<double, uint64_t>([](auto x) { return ik::cast<uint64_t>(x); },
                                                    {NAN, -1, 1e19, 2e19},
                                                    {0, 0, 10000000000000000000U, UINT64_MAX})));
}

TEST(Floats, MinAndMaxIgnoreNanAndOrderZeros) {
  const std::vector<float> inputs{NAN, -0.0F, 0.0F, 1};
  EXPECT_TRUE(
      (maps_on_both_sides<float, float>([](auto x) { return ik::min(x, 0.0F); }, inputs, {0, -0.0F, 0, 0})));
  EXPECT_TRUE(
      (maps_on_both_sides<float, float>([](auto x) { return ik::max(x, 0.0F); }, inputs, {0, 0, 0, 1})));
  EXPECT_TRUE((maps_on_both_sides<float, float>([](auto x) { return ik::min(x, -0.0F); }, inputs,
                                                {-0.0F, -0.0F, -0.0F, -0.0F})));
  EXPECT_TRUE((maps_on_both_sides<float, float>([](auto x) { return ik::max(-0.0F, x); }, inputs,
                                                {-0.0F, -0.0F, 0, 1})));
  EXPECT_TRUE((maps_on_both_sides<float, float>([](auto x) { return ik::max(x, NAN); }, inputs, inputs)));
}

// The CPU has a shorter way for results of arithmetic, which LLVM must not reduce to a signalling operand.
template <class T>
void take_extremes_of_arithmetic() {
  const T nan = std::numeric_limits<T>::signaling_NaN(), zero = 0;
  const std::vector<T> inputs{nan, -zero, zero, 3, -3};
  const auto same = [](auto x) { return x * ik::select(x == 7, x, T{1}); };
  const auto other = [&](auto x) { return ik::select(ik::isnan(x), zero + 2, -x); };
  const auto least = [&](auto x) { return ik::min(same(x), other(x)); };
  const auto most = [&](auto x) { return ik::max(x, other(x) - zero); };
  EXPECT_TRUE((maps_to<T, T>(least, inputs, {2, -zero, -zero, -3, -3})));
  EXPECT_TRUE((maps_to<T, T>(most, inputs, {2, zero, zero, 3, 3})));
}

TEST(Floats, MinAndMaxOfArithmeticIgnoreSignallingNans) {
  take_extremes_of_arithmetic<float>();
  take_extremes_of_arithmetic<double>();
}

TEST(Floats, EveryNanIsPositive) {
  EXPECT_TRUE((maps_on_both_sides<float, float>([](auto x) { return ik::copysign(2.0F, x); },
                                                {NAN, -NAN, -0.0F}, {2, 2, -2})));
  EXPECT_TRUE((maps_on_both_sides<double, bool>([](auto x) { return ik::signbit(x * 0.0); }, {INFINITY, -1},
                                                {false, true})));
}

TEST(Floats, DivisionByAConstantIsExact) {
  const std::vector<float> inputs{1, 10, 3e38F, 1e-44F};
  for (const float divisor : {3.0F, 4.0F, -0.5F, 0x1p127F, 0x1p-127F}) {
    std::vector<float> expected(inputs);
    for (float& x : expected) x /= divisor;
    EXPECT_TRUE(maps_to([&](auto x) { return x / divisor; }, inputs, expected)) << divisor;
  }
}

TEST(Floats, ReciprocalsAreExact) {
  EXPECT_TRUE((maps_on_both_sides<float, float>([](auto x) { return 1 / x; }, {3, -0.0F, 3e38F, 1e-40F, NAN},
                                                {1.0F / 3, -INFINITY, 1 / 3e38F, INFINITY, NAN})));
  EXPECT_TRUE((maps_on_both_sides<double, double>([](auto x) { return 1 / x; }, {7, 1.5e308},
                                                  {1.0 / 7, 1 / 1.5e308})));
}

template <class T>
void expect_literals(const std::vector<T>& literals) {
  EXPECT_TRUE((maps_to<T, T>([](auto x) { return x; }, literals, literals)));
}

TEST(Literals, KeepEveryBit) {
  EXPECT_TRUE((maps_to<double, double>([](auto x) { return x * 0.1; }, {3.0}, {0.30000000000000004})));
  expect_literals<float>({1.00000012F, -0.0F, INFINITY, 1e-45F});
  expect_literals<double>({-0.0, -HUGE_VAL, 5e-324, 1.7976931348623157e308});
  expect_literals<int64_t>({INT64_MIN, INT64_MAX, -1});
  expect_literals<std::int8_t>({-128, 127});
  expect_literals<std::uint16_t>({65535, 0});
}

TEST(Bools, CombineAndConvert) {
  const auto between = [](auto x) {
    return ((x > 0) & (x < 4)) + 2 * ((x == 2) != (x < 3)) + 4 * ik::select(x == 9, x > 0, x < 0);
  };
  EXPECT_TRUE((maps_to<int, int>(between, {-1, 1, 2, 3, 9}, {6, 3, 1, 1, 4})));
  EXPECT_TRUE((maps_on_both_sides<float, bool>([](auto x) { return ik::cast<bool>(x); }, {0.5F, -0.0F, NAN},
                                               {true, false, true})));
}

enum class Colour : uint8_t { red, green = 200 };

TEST(Enums, CompareAndCast) {
  const auto number = [](auto colour) {
    return ik::select(colour == Colour::red, -1, ik::cast<int>(colour));
  };
  EXPECT_TRUE((maps_on_both_sides<Colour, int>(number, {Colour::red, Colour::green}, {-1, 200})));
}

TEST(Numbers, MixPlainAndTracedConditions) {
  const bool yes = true, no = false;
  const auto is_positive = [&](auto x) { return (no || (yes && x > 0)) && (x > -9 || no) && yes; };
  EXPECT_TRUE((maps_on_both_sides<int, int>(is_positive, {-1, 1}, {0, 1})));
}

TEST(Numbers, DivideByAPowerOfTwoTowardsZero) {
  const auto both = [](auto x) { return x / 8 * 2 + x % 8 - x % 1; };
  EXPECT_TRUE((maps_on_both_sides<std::int64_t, std::int64_t>(both, {17, -17, -8, -1, INT64_MIN},
                                                              {5, -5, -2, -1, INT64_MIN / 4})));
}

}  // namespace

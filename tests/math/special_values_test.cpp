// The results that C's Annex F fixes, bit for bit.
#include <gtest/gtest.h>

#include "functions.hpp"

namespace isokern::math_test {
namespace {

constexpr double inf = std::numeric_limits<double>::infinity();
constexpr double nan = std::numeric_limits<double>::quiet_NaN();

// The arguments, then the result.
using Rows = std::initializer_list<std::array<double, 4>>;

template <class Fn>
void expect_rows_of(Rows rows) {
  using T = typename Fn::Type;
  for (const auto& row : rows) {
    const Arguments<T> arguments{static_cast<T>(row[0]), static_cast<T>(row[1]), static_cast<T>(row[2])};
    const T result = Fn::call(arguments);
    EXPECT_TRUE(same_bits(result, static_cast<T>(row[Fn::arity])))
        << describe<Fn>(arguments) << " gave " << hex(result) << ", not " << hex(row[Fn::arity]);
  }
}

template <template <class> class Fn>
void expect_rows(Rows rows) {
  expect_rows_of<Fn<float>>(rows);
  expect_rows_of<Fn<double>>(rows);
}

TEST(MathSpecialValues, Exp) {
  expect_rows<Exp>(
      {{0, 1}, {-0.0, 1}, {inf, inf}, {-inf, 0}, {710, inf}, {-746, 0}, {nan, nan}, {-nan, nan}});
  expect_rows_of<Exp<float>>({{-103.5, 0x1p-149}, {-104, 0}});
  expect_rows_of<Exp<double>>({{-745, 0x1p-1074}});
}

TEST(MathSpecialValues, Log) {
  expect_rows<Log>({{1, 0}, {0, -inf}, {-0.0, -inf}, {inf, inf}, {-1, nan}, {-inf, nan}, {nan, nan}});
}

TEST(MathSpecialValues, SinAndCos) {
  expect_rows<Sin>({{0, 0}, {-0.0, -0.0}, {-0x1p-149, -0x1p-149}, {inf, nan}, {-inf, nan}, {nan, nan}});
  expect_rows<Cos>({{0, 1}, {-0.0, 1}, {inf, nan}, {-inf, nan}, {nan, nan}});
  expect_rows_of<Sin<double>>({{1e22, -0.85220084976718879}});
}

TEST(MathSpecialValues, Erf) {
  expect_rows<Erf>({{0, 0}, {-0.0, -0.0}, {inf, 1}, {-inf, -1}, {6, 1}, {nan, nan}});
}

TEST(MathSpecialValues, PowThatIsOneWhateverTheOtherArgument) {
  expect_rows<Pow>({{nan, 0, 1}, {-nan, -0.0, 1}, {0, 0, 1}, {-inf, 0, 1}, {1, nan, 1}, {1, -inf, 1}});
}

TEST(MathSpecialValues, PowOfZero) {
  expect_rows<Pow>({{0, -3, inf}, {-0.0, -3, -inf}, {-0.0, -2, inf}, {-0.0, -0.5, inf}, {-0.0, -inf, inf}});
  expect_rows<Pow>({{0, 3, 0}, {-0.0, 3, -0.0}, {-0.0, 2, 0}, {-0.0, 0.5, 0}, {-0.0, inf, 0}, {0, nan, nan}});
}

TEST(MathSpecialValues, PowOfInfinity) {
  expect_rows<Pow>({{-inf, -3, -0.0}, {-inf, -2, 0}, {-inf, -0.5, 0}, {inf, -1, 0}});
  expect_rows<Pow>({{-inf, 3, -inf}, {-inf, 2, inf}, {-inf, 0.5, inf}, {inf, 1, inf}});
}

TEST(MathSpecialValues, PowToInfinity) {
  expect_rows<Pow>(
      {{-1, inf, 1}, {-1, -inf, 1}, {-0.5, -inf, inf}, {-2, -inf, 0}, {0.5, inf, 0}, {-2, inf, inf}});
}

TEST(MathSpecialValues, PowOfNegative) {
  expect_rows<Pow>({{-2, 3, -8}, {-2, -2, 0.25}, {-2, 0.5, nan}, {-1, nan, nan}, {-1, 0x1p100, 1}});
  expect_rows<Pow>({{-2, 2001, -inf}, {-2, -2001, -0.0}, {-1, 0x1p24 - 1, -1}});
}

TEST(MathSpecialValues, Fma) {
  expect_rows<Fma>(
      {{0, -1, 0, 0}, {0, -1, -0.0, -0.0}, {2, 3, -6, 0}, {0, inf, 1, nan}, {inf, 1, -inf, nan}});
  expect_rows_of<Fma<double>>({{1 + 0x1p-27, 1 + 0x1p-27, -1 - 0x1p-26, 0x1p-54}});
}

}  // namespace
}  // namespace isokern::math_test

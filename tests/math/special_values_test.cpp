// The results that C's Annex F fixes, bit for bit.
#include <gtest/gtest.h>

#include "functions.hpp"

namespace isokern::math_test {
namespace {

constexpr double inf = std::numeric_limits<double>::infinity();
constexpr double nan = std::numeric_limits<double>::quiet_NaN();

// The arguments, then the result.
using Rows = std::initializer_list<std::array<double, 4>>;

template <class T>
void expect_rows_of(const char* name, Rows rows) {
  const Function<T>& tested = function<T>(name);
  for (const auto& row : rows) {
    const Arguments<T> arguments{static_cast<T>(row[0]), static_cast<T>(row[1]), static_cast<T>(row[2])};
    const T result = tested.call(arguments);
    EXPECT_TRUE(same_bits(result, static_cast<T>(row[tested.arity])))
        << describe(tested, arguments) << " gave " << hex(result) << ", not " << hex(row[tested.arity]);
  }
}

void expect_rows(const char* name, Rows rows) {
  expect_rows_of<float>(name, rows);
  expect_rows_of<double>(name, rows);
}

TEST(MathSpecialValues, Exp) {
  expect_rows("exp",
              {{0, 1}, {-0.0, 1}, {inf, inf}, {-inf, 0}, {710, inf}, {-746, 0}, {nan, nan}, {-nan, nan}});
  expect_rows_of<float>("exp", {{-103.5, 0x1p-149}, {-104, 0}});
  expect_rows_of<double>("exp", {{-745, 0x1p-1074}});
}

TEST(MathSpecialValues, Log) {
  expect_rows("log", {{1, 0}, {0, -inf}, {-0.0, -inf}, {inf, inf}, {-1, nan}, {-inf, nan}, {nan, nan}});
}

TEST(MathSpecialValues, SinAndCos) {
  expect_rows("sin", {{0, 0}, {-0.0, -0.0}, {-0x1p-149, -0x1p-149}, {inf, nan}, {-inf, nan}, {nan, nan}});
  expect_rows("cos", {{0, 1}, {-0.0, 1}, {inf, nan}, {-inf, nan}, {nan, nan}});
  expect_rows_of<double>("sin", {{1e22, -0.85220084976718879}});
}

TEST(MathSpecialValues, Erf) {
  expect_rows("erf", {{0, 0}, {-0.0, -0.0}, {inf, 1}, {-inf, -1}, {6, 1}, {nan, nan}});
}

TEST(MathSpecialValues, PowThatIsOneWhateverTheOtherArgument) {
  expect_rows("pow", {{nan, 0, 1}, {-nan, -0.0, 1}, {0, 0, 1}, {-inf, 0, 1}, {1, nan, 1}, {1, -inf, 1}});
}

TEST(MathSpecialValues, PowOfZero) {
  expect_rows("pow", {{0, -3, inf}, {-0.0, -3, -inf}, {-0.0, -2, inf}, {-0.0, -0.5, inf}, {-0.0, -inf, inf}});
  expect_rows("pow",
              {{0, 3, 0}, {-0.0, 3, -0.0}, {-0.0, 2, 0}, {-0.0, 0.5, 0}, {-0.0, inf, 0}, {0, nan, nan}});
}

TEST(MathSpecialValues, PowOfInfinity) {
  expect_rows("pow", {{-inf, -3, -0.0}, {-inf, -2, 0}, {-inf, -0.5, 0}, {inf, -1, 0}});
  expect_rows("pow", {{-inf, 3, -inf}, {-inf, 2, inf}, {-inf, 0.5, inf}, {inf, 1, inf}});
}

TEST(MathSpecialValues, PowToInfinity) {
  expect_rows("pow",
              {{-1, inf, 1}, {-1, -inf, 1}, {-0.5, -inf, inf}, {-2, -inf, 0}, {0.5, inf, 0}, {-2, inf, inf}});
}

TEST(MathSpecialValues, PowOfNegative) {
  expect_rows("pow", {{-2, 3, -8}, {-2, -2, 0.25}, {-2, 0.5, nan}, {-1, nan, nan}, {-1, 0x1p100, 1}});
  expect_rows("pow", {{-2, 2001, -inf}, {-2, -2001, -0.0}, {-1, 0x1p24 - 1, -1}});
}

TEST(MathSpecialValues, Fma) {
  expect_rows("fma",
              {{0, -1, 0, 0}, {0, -1, -0.0, -0.0}, {2, 3, -6, 0}, {0, inf, 1, nan}, {inf, 1, -inf, nan}});
  expect_rows_of<double>("fma", {{1 + 0x1p-27, 1 + 0x1p-27, -1 - 0x1p-26, 0x1p-54}});
}

TEST(MathSpecialValues, HardArguments) {
  EXPECT_DOUBLE_EQ(isokern::atan2(1.0, 1.0), 0.78539816339744828);
  EXPECT_DOUBLE_EQ(isokern::lgamma(0.5), 0.57236494292470008);
  EXPECT_DOUBLE_EQ(isokern::erfc(10.0), 2.0884875837625449e-45);
  EXPECT_EQ(isokern::log1p(1e-18), 1e-18);
}

TEST(MathSpecialValues, WholeResultsAreExact) {
  expect_rows("tgamma", {{1, 1}, {2, 1}, {3, 2}, {5, 24}, {7, 720}, {11, 3628800}});
  expect_rows("lgamma", {{1, 0}, {2, 0}});
  expect_rows("cbrt", {{27, 3}, {-1000, -10}, {0.125, 0.5}});
  expect_rows("log2", {{8, 3}, {0x1p-140, -140}});
  expect_rows("log10", {{10, 1}, {1000, 3}, {1e10, 10}});
  expect_rows("exp2", {{10, 1024}, {-140, 0x1p-140}});
  expect_rows("exp10", {{1, 10}, {3, 1000}, {10, 1e10}});
  expect_rows("hypot", {{3, 4, 5}, {0x3p100, 0x4p100, 0x5p100}});
  expect_rows("normal_cdf", {{0, 0.5}});
}

}  // namespace
}  // namespace isokern::math_test

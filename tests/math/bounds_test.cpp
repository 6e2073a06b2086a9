// The host's functions against MPFR, within the bounds that docs/math.md states.
#include <gtest/gtest.h>

#include "reference.hpp"

namespace isokern::math_test {
namespace {

template <class T>
void expect_within_bound(const Function<T>& tested, const std::vector<Arguments<T>>& all) {
  for (const auto& arguments : all) {
    const T result = tested.call(arguments);
    Reference<T> reference(tested, arguments);
    ASSERT_TRUE(tested.bound == correctly_rounded ? same_bits(result, reference.rounded())
                                                  : reference.error_of(result) < tested.bound)
        << describe(tested, arguments) << " gave " << hex(result) << ", not " << hex(reference.rounded());
  }
}

// Each of `centres` and its neighbours, with both signs.
template <class T>
std::vector<Arguments<T>> around(const std::vector<T>& centres) {
  std::vector<Arguments<T>> all;
  for (const T centre : centres) {
    for (int ulps = -3; ulps <= 3; ++ulps) {
      all.push_back({stepped(centre, ulps)});
      all.push_back({-stepped(centre, ulps)});
    }
  }
  return all;
}

template <class T>
class MathBounds : public testing::Test {
 protected:
  using Limits = std::numeric_limits<T>;
  static constexpr int samples = 50'000;

  static std::vector<T> powers_of_two() {
    std::vector<T> powers;
    for (T x = Limits::denorm_min(); std::isfinite(x); x *= 2) powers.push_back(x);
    return powers;
  }
};

using Floats = testing::Types<float, double>;
TYPED_TEST_SUITE(MathBounds, Floats, );

// MPFR takes a hundred times as long over the special functions.
TYPED_TEST(MathBounds, HoldForSpecialAndRandomArguments) {
  for (const auto& tested : functions<TypeParam>())
    expect_within_bound(tested, tested.arguments(tested.bound < 4 ? 20'000 : 2'000));
}

TYPED_TEST(MathBounds, AtEveryPowerOfTwo) {
  const auto all = around(this->powers_of_two());
  for (const auto& tested : functions<TypeParam>()) {
    if (tested.arity == 1 && (tested.bound < 4 || sizeof(TypeParam) == 4)) expect_within_bound(tested, all);
  }
}

// For each exponent, the convergents of 2^exponent / (pi/2) give the significands that come closest to a
// multiple of pi/2, where nearly all of the angle cancels.
template <class T>
std::vector<Arguments<T>> nearest_to_right_angles() {
  constexpr int digits = std::numeric_limits<T>::digits;
  std::vector<Arguments<T>> all;
  for (int exponent = 1 - digits; exponent <= std::numeric_limits<T>::max_exponent - digits; ++exponent) {
    BigFloat big;
    mpfr_ptr ratio = big.get();
    mpfr_set_prec(ratio, 1400);
    mpfr_const_pi(ratio, MPFR_RNDN);
    mpfr_d_div(ratio, std::ldexp(2.0, exponent), ratio, MPFR_RNDN);
    double previous = 0, significand = 1;
    while (significand < std::ldexp(1.0, digits)) {
      mpfr_frac(ratio, ratio, MPFR_RNDN);
      mpfr_ui_div(ratio, 1, ratio, MPFR_RNDN);
      const double term = std::floor(mpfr_get_d(ratio, MPFR_RNDD));
      previous = std::exchange(significand, term * significand + previous);
    }
    all.push_back({static_cast<T>(std::ldexp(previous, exponent))});
  }
  return all;
}

TYPED_TEST(MathBounds, NearestToRightAngles) {
  const auto all = nearest_to_right_angles<TypeParam>();
  for (const char* name : {"sin", "cos", "tan"}) expect_within_bound(function<TypeParam>(name), all);
}

TYPED_TEST(MathBounds, PowIsExactForWholeResults) {
  using T = TypeParam;
  for (int base = -100; base <= 100; ++base) {
    const auto x = static_cast<T>(base);
    T power = 1;
    for (int y = 0; y < 60 && std::abs(power) < 1 / TestFixture::Limits::epsilon(); ++y, power *= x) {
      ASSERT_EQ(isokern::pow(x, static_cast<T>(y)), power) << base << " to the " << y;
    }
    ASSERT_EQ(isokern::pow(x * x, T{0.5}), std::abs(x));
  }
  for (const T power : this->powers_of_two()) ASSERT_EQ(isokern::pow(T{2}, std::logb(power)), power);
}

TYPED_TEST(MathBounds, ResultsStayInRange) {
  using T = TypeParam;
  Inputs<T> inputs;
  for (int i = 0; i < this->samples; ++i) {
    const T angle = inputs.for_angle()[0], x = inputs.template within<22>()[0];
    ASSERT_FALSE(std::abs(isokern::sin(angle)) > 1 || std::abs(isokern::cos(angle)) > 1) << hex(angle);
    ASSERT_FALSE(std::abs(isokern::erf(x)) > 1 || std::abs(isokern::tanh(x)) > 1 || isokern::cosh(x) < 1)
        << hex(x);
  }
}

}  // namespace
}  // namespace isokern::math_test

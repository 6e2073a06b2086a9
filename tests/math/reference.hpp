// The true results, from MPFR.
#pragma once

#include <mpfr.h>

#include <algorithm>
#include <string_view>

#include "functions.hpp"

namespace isokern::math_test {

class BigFloat {
 public:
  explicit BigFloat(double x = 0) {
    mpfr_init2(value_, 128);
    mpfr_set_d(value_, x, MPFR_RNDN);
  }
  BigFloat(const BigFloat&) = delete;
  BigFloat& operator=(const BigFloat&) = delete;
  ~BigFloat() { mpfr_clear(value_); }

  mpfr_ptr get() { return value_; }

 private:
  mpfr_t value_;
};

template <class Fn>
class Reference {
  using T = typename Fn::Type;
  using Limits = std::numeric_limits<T>;

 public:
  explicit Reference(const Arguments<T>& arguments) {
    BigFloat x(arguments[0]), y(arguments[1]), z(arguments[2]);
    mpfr_ptr result = truth_.get();
    const std::string_view name = Fn::name;
    int direction = 0;
    if (name == "exp") direction = mpfr_exp(result, x.get(), MPFR_RNDN);
    if (name == "log") direction = mpfr_log(result, x.get(), MPFR_RNDN);
    if (name == "sin") direction = mpfr_sin(result, x.get(), MPFR_RNDN);
    if (name == "cos") direction = mpfr_cos(result, x.get(), MPFR_RNDN);
    if (name == "pow") direction = mpfr_pow(result, x.get(), y.get(), MPFR_RNDN);
    if (name == "erf") direction = mpfr_erf(result, x.get(), MPFR_RNDN);
    if (name == "fma") direction = mpfr_fma(result, x.get(), y.get(), z.get(), MPFR_RNDN);
    // Rounding to odd lets rounded() round again without harm.
    if (direction != 0 && mpfr_regular_p(result) && mpfr_min_prec(result) < mpfr_get_prec(result)) {
      (direction > 0 ? mpfr_nextbelow : mpfr_nextabove)(result);
    }
  }

  T rounded() {
    if constexpr (std::same_as<T, float>) {
      return mpfr_get_flt(truth_.get(), MPFR_RNDN);
    } else {
      return mpfr_get_d(truth_.get(), MPFR_RNDN);
    }
  }

  // In ulps of the true result. Overflow counts as the next number after the largest. A wrong sign, or any
  // departure from an exact zero, infinity or NaN, is infinitely wrong.
  double error_of(T result) {
    constexpr double wrong = std::numeric_limits<double>::infinity();
    const T best = rounded();
    if (!mpfr_regular_p(truth_.get()) || mpfr_get_exp(truth_.get()) > Limits::max_exponent) {
      return same_bits(result, best) ? 0 : wrong;
    }
    if (std::isnan(result) || std::signbit(result) != std::signbit(best)) return wrong;
    const mpfr_exp_t exponent = std::max<mpfr_exp_t>(mpfr_get_exp(truth_.get()), Limits::min_exponent);
    BigFloat error(result);
    if (std::isinf(result))
      mpfr_set_si_2exp(error.get(), result > 0 ? 1 : -1, Limits::max_exponent, MPFR_RNDN);
    mpfr_sub(error.get(), error.get(), truth_.get(), MPFR_RNDN);
    mpfr_mul_2si(error.get(), error.get(), Limits::digits - exponent, MPFR_RNDN);
    return std::abs(mpfr_get_d(error.get(), MPFR_RNDN));
  }

 private:
  BigFloat truth_;
};

}  // namespace isokern::math_test

// The true results, from MPFR.
#pragma once

#include "functions.hpp"
#include "true_values.hpp"

namespace isokern::math_test {

template <class T>
class Reference {
  using Limits = std::numeric_limits<T>;

 public:
  Reference(const Function<T>& function, const Arguments<T>& x)
      : is_absolute_below_one_((function.name == "lgamma" || function.name == "digamma") && x[0] < 0) {
    mpfr_ptr result = truth_.get();
    const int direction = function.name == "nextafter"
                              ? mpfr_set_d(result, std::nextafter(x[0], x[1]), MPFR_RNDN)
                              : compute_true_value(function.name, {x[0], x[1], x[2]}, result);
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
    if (std::isnan(result) || (std::signbit(result) != std::signbit(best) && !is_absolute_below_one_))
      return wrong;
    const mpfr_exp_t exponent =
        std::max<mpfr_exp_t>(mpfr_get_exp(truth_.get()), is_absolute_below_one_ ? 1 : Limits::min_exponent);
    BigFloat error(result);
    if (std::isinf(result))
      mpfr_set_si_2exp(error.get(), result > 0 ? 1 : -1, Limits::max_exponent, MPFR_RNDN);
    mpfr_sub(error.get(), error.get(), truth_.get(), MPFR_RNDN);
    mpfr_mul_2si(error.get(), error.get(), Limits::digits - exponent, MPFR_RNDN);
    return std::abs(mpfr_get_d(error.get(), MPFR_RNDN));
  }

 private:
  bool is_absolute_below_one_;  // these have zeros all along the negative axis
  BigFloat truth_;
};

}  // namespace isokern::math_test

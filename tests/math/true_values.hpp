#pragma once

#include <mpfr.h>

#include <array>
#include <string>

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

// The named function, by MPFR, to some 120 bits. Gives the direction in which that was rounded, if it is
// known.
int compute_true_value(const std::string& name, const std::array<double, 3>& arguments, mpfr_ptr result);

}  // namespace isokern::math_test

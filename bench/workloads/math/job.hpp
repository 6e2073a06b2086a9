// One function over arrays that fit in the cache. A function of one argument ignores y.
#pragma once

#include <string_view>

namespace bench::math {

template <class Real>
struct Job {
  std::string_view function;
  const Real *x, *y;
  Real* out;
  int items;
};

// Each function's name, SLEEF's bound for it in tenths of an ulp, and the range of the arguments.
// clang-format off
#define BENCH_MATH_OF_ONE(X) \
  X(exp, u10, -20, 5) X(expm1, u10, -5, 5) X(log, u10, 0.01, 100) X(log2, u10, 0.01, 100) X(log1p, u10, -0.9, 100) \
  X(sin, u10, -100, 100) X(cos, u10, -100, 100) X(tan, u10, -1.5, 1.5) X(asin, u10, -1, 1) X(atan, u10, -10, 10) \
  X(sinh, u10, -5, 5) X(tanh, u10, -5, 5) X(asinh, u10, -100, 100) X(cbrt, u10, -100, 100) X(erf, u10, -4, 4) \
  X(erfc, u15, -4, 8) X(lgamma, u10, 0.1, 30)
#define BENCH_MATH_OF_TWO(X) X(pow, u10, 0.1, 3) X(atan2, u10, -10, 10)
// clang-format on

}  // namespace bench::math

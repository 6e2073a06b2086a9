// The functions that Clang calls for the products and quotients of std::complex. As C's Annex G asks, a
// number with an infinite part is infinite even if the other part is a NaN.
#pragma once

#include "standard_math.h"

namespace __isokern {

// Makes an infinite number's parts 1 or 0, keeping their signs, and any NaN 0.
template <class T>
__ISOKERN_DEVICE void keep_direction(T& re, T& im) {
  const bool infinite = isinf(re) || isinf(im);
  if (infinite || isnan(re)) re = copysign(T(isinf(re)), re);
  if (infinite || isnan(im)) im = copysign(T(isinf(im)), im);
}

template <class C, class T>
__ISOKERN_DEVICE C complex_product(T a, T b, T c, T d) {
  const T re = a * c - b * d, im = a * d + b * c, infinity = __builtin_inff();
  if (!isnan(re) || !isnan(im) || !(isinf(a) || isinf(b) || isinf(c) || isinf(d))) return C{re, im};
  keep_direction(a, b);
  keep_direction(c, d);
  return C{infinity * (a * c - b * d), infinity * (a * d + b * c)};
}

template <class C, class T>
__ISOKERN_DEVICE C complex_quotient(T a, T b, T c, T d) {
  const T infinity = __builtin_inff();
  if (c == 0 && d == 0) return C{copysign(infinity, c) * a, copysign(infinity, c) * b};
  const bool vanishes = (isinf(c) || isinf(d)) && isfinite(a) && isfinite(b);
  const bool grows = (isinf(a) || isinf(b)) && isfinite(c) && isfinite(d);
  if (vanishes) keep_direction(c, d);
  if (grows) keep_direction(a, b);
  int exponent;
  frexp(fmax(fabs(c), fabs(d)), &exponent);
  c = ldexp(c, -exponent);
  d = ldexp(d, -exponent);
  const T re = a * c + b * d, im = b * c - a * d, square = c * c + d * d, limit = grows ? infinity : 0;
  if (vanishes || grows) return C{limit * re, limit * im};
  return C{ldexp(re / square, -exponent), ldexp(im / square, -exponent)};
}

}  // namespace __isokern

#define __ISOKERN_COMPLEX(name, T, function)                         \
  extern "C" __device__ inline _Complex T name(T a, T b, T c, T d) { \
    return __isokern::function<_Complex T>(a, b, c, d);              \
  }
__ISOKERN_COMPLEX(__mulsc3, float, complex_product)
__ISOKERN_COMPLEX(__muldc3, double, complex_product)
__ISOKERN_COMPLEX(__divsc3, float, complex_quotient)
__ISOKERN_COMPLEX(__divdc3, double, complex_quotient)
#undef __ISOKERN_COMPLEX

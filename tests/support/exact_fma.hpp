#pragma once

#include <cmath>

// The tests' own judge of fma. MinGW's library rounds twice, so there it is the processor.
#ifdef __MINGW32__
[[gnu::target("fma"), gnu::noinline]] inline float exact_fma(float a, float b, float c) {
  return __builtin_fmaf(a, b, c);
}
[[gnu::target("fma"), gnu::noinline]] inline double exact_fma(double a, double b, double c) {
  return __builtin_fma(a, b, c);
}
#else
template <class T>
T exact_fma(T a, T b, T c) {
  return std::fma(a, b, c);
}
#endif

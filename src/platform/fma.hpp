// These become the instruction at any optimisation level, and never a call to libm, whose fma is wrong in
// MinGW. Call them only where has_fma holds.
#pragma once

#include "platform/processor.hpp"

#ifdef _MSC_VER
#include <immintrin.h>
#endif

namespace isokern::platform {

#ifdef _MSC_VER
inline float fma_instruction(float a, float b, float c) {
  return _mm_cvtss_f32(_mm_fmadd_ss(_mm_set_ss(a), _mm_set_ss(b), _mm_set_ss(c)));
}
inline double fma_instruction(double a, double b, double c) {
  return _mm_cvtsd_f64(_mm_fmadd_sd(_mm_set_sd(a), _mm_set_sd(b), _mm_set_sd(c)));
}
#else
ISOKERN_FOR_AVX2 inline float fma_instruction(float a, float b, float c) { return __builtin_fmaf(a, b, c); }
ISOKERN_FOR_AVX2 inline double fma_instruction(double a, double b, double c) {
  return __builtin_fma(a, b, c);
}
#endif

}  // namespace isokern::platform

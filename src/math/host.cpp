// The kernels' algorithms, compiled for the host.
#include "isokern/c/math.h"
#include "math/erf.hpp"
#include "math/exp.hpp"
#include "math/log.hpp"
#include "math/pow.hpp"
#include "math/sin_cos.hpp"

namespace isokern::math {
namespace {

// Here the compiler can inline the instruction, and drop each fma's own test for it.
template <auto Algorithm, class... T>
ISOKERN_FOR_AVX2 auto with_fma_inlined(T... operands) {
  if (!host_has_fma) __builtin_unreachable();
  return Algorithm(operands...);
}

// The compiler does not know that arithmetic depends on the float mode. This stops it from moving any across
// a change of mode.
template <class T>
T pinned(T value) {
  const volatile T copy = value;
  return copy;
}

template <auto Algorithm, class... T>
auto evaluate(T... operands) {
  const platform::IeeeFloatMode mode;
  return pinned(host_has_fma ? with_fma_inlined<Algorithm>(pinned(operands)...)
                             : Algorithm(pinned(operands)...));
}

}  // namespace
}  // namespace isokern::math

namespace math = isokern::math;

float ik_fma_f32(float a, float b, float c) { return math::evaluate<&math::mul_add<float>>(a, b, c); }
float ik_exp_f32(float x) { return math::evaluate<&math::exp<float>>(x); }
float ik_log_f32(float x) { return math::evaluate<&math::log<float>>(x); }
float ik_sin_f32(float x) { return math::evaluate<&math::sin<float>>(x); }
float ik_cos_f32(float x) { return math::evaluate<&math::cos<float>>(x); }
float ik_pow_f32(float x, float y) { return math::evaluate<&math::pow<float>>(x, y); }
float ik_erf_f32(float x) { return math::evaluate<&math::erf<float>>(x); }

double ik_fma_f64(double a, double b, double c) { return math::evaluate<&math::mul_add<double>>(a, b, c); }
double ik_exp_f64(double x) { return math::evaluate<&math::exp<double>>(x); }
double ik_log_f64(double x) { return math::evaluate<&math::log<double>>(x); }
double ik_sin_f64(double x) { return math::evaluate<&math::sin<double>>(x); }
double ik_cos_f64(double x) { return math::evaluate<&math::cos<double>>(x); }
double ik_pow_f64(double x, double y) { return math::evaluate<&math::pow<double>>(x, y); }
double ik_erf_f64(double x) { return math::evaluate<&math::erf<double>>(x); }

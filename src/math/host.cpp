// The kernels' algorithms, compiled for the host.
#include "isokern/math.hpp"
#include "math/algorithms.hpp"

namespace isokern::math {
namespace {

// Here the compiler can inline the instruction, and drop each fma's own test for it.
template <auto Algorithm, class... T>
ISOKERN_FOR_AVX2 auto with_fma_inlined(T... operands) {
#ifdef __GNUC__
  if (!host_has_fma) __builtin_unreachable();
#endif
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

template <class T>
T ldexp_by_int(T x, int n) {
  return math::ldexp(x, static_cast<T>(n));
}

}  // namespace
}  // namespace isokern::math

namespace math = isokern::math;

#define ISOKERN_UNARY(name)                                                        \
  float ik_##name##_f32(float x) { return math::evaluate<&math::name<float>>(x); } \
  double ik_##name##_f64(double x) { return math::evaluate<&math::name<double>>(x); }
#define ISOKERN_BINARY(name)                                                                   \
  float ik_##name##_f32(float x, float y) { return math::evaluate<&math::name<float>>(x, y); } \
  double ik_##name##_f64(double x, double y) { return math::evaluate<&math::name<double>>(x, y); }

ISOKERN_MATH_OF_ONE(ISOKERN_UNARY)
ISOKERN_MATH_OF_TWO(ISOKERN_BINARY)

float ik_fma_f32(float a, float b, float c) { return math::evaluate<&math::mul_add<float>>(a, b, c); }
float ik_ldexp_f32(float x, int n) { return math::evaluate<&math::ldexp_by_int<float>>(x, n); }
float ik_frexp_f32(float x, int* exponent) { return isokern::frexp(x, exponent); }
float ik_modf_f32(float x, float* whole) { return isokern::modf(x, whole); }
float ik_remquo_f32(float x, float y, int* quotient) { return isokern::remquo(x, y, quotient); }
int ik_ilogb_f32(float x) { return isokern::ilogb(x); }

double ik_fma_f64(double a, double b, double c) { return math::evaluate<&math::mul_add<double>>(a, b, c); }
double ik_ldexp_f64(double x, int n) { return math::evaluate<&math::ldexp_by_int<double>>(x, n); }
double ik_frexp_f64(double x, int* exponent) { return isokern::frexp(x, exponent); }
double ik_modf_f64(double x, double* whole) { return isokern::modf(x, whole); }
double ik_remquo_f64(double x, double y, int* quotient) { return isokern::remquo(x, y, quotient); }
int ik_ilogb_f64(double x) { return isokern::ilogb(x); }

// The math functions, the rounding modes, and complex numbers.
#include <cuComplex.h>
#include <math_constants.h>

#include <cfenv>
#include <cfloat>
#include <complex>
#include <cstdint>

#include "support.cuh"

namespace {

template <class F, class T, class R>
__global__ void apply(F function, const T* in, R* out, unsigned count) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) out[i] = function(in[i]);
}

template <class F, class T>
auto on_device(F function, const std::vector<T>& inputs) {
  const DeviceVector<T> in(inputs);
  const DeviceVector<decltype(function(inputs[0]))> out(inputs.size());
  apply<<<(inputs.size() + 31) / 32, 32>>>(function, in.data(), out.data(), inputs.size());
  return out.to_host();
}

template <class T, int count>
struct Row {
  T at[count];
};

// Tells -0 from +0, but not one NaN from another.
std::string text(double x) {
  char digits[32];
  std::snprintf(digits, sizeof digits, "%a", x);
  return x != x ? "nan" : digits;
}

bool near(double got, double wanted, double tolerance) {
  return got == wanted || std::fabs(got - wanted) <= tolerance * std::fabs(wanted);
}

template <class T>
std::vector<T> edges() {
  using Limits = std::numeric_limits<T>;
  return {0,
          -T(0),
          1,
          -1,
          3,
          T(-0.1),
          T(1e-9),
          Limits::max(),
          -Limits::max(),
          Limits::min(),
          -3 * Limits::denorm_min(),
          Limits::infinity(),
          Limits::quiet_NaN()};
}

template <class T>
std::vector<Row<T, 2>> pairs_of(const std::vector<T>& values) {
  std::vector<Row<T, 2>> pairs;
  for (const T a : values) {
    for (const T b : values) pairs.push_back({a, b});
  }
  return pairs;
}

#ifdef __MINGW32__
constexpr bool is_mingw = true;
#else
constexpr bool is_mingw = false;
#endif

constexpr int modes[] = {FE_TONEAREST, FE_TOWARDZERO, FE_UPWARD, FE_DOWNWARD};
#define IN_EACH_MODE(name, ...) \
  name##_rn(__VA_ARGS__), name##_rz(__VA_ARGS__), name##_ru(__VA_ARGS__), name##_rd(__VA_ARGS__)

// The host's processor is the judge. The volatiles keep the arithmetic between the changes of mode.
template <class T, class F>
void check_modes(const T* got, F compute) {
  if (is_mingw) SKIP("MinGW's sqrt and fma round twice");
  for (int mode = 0; mode < 4; ++mode) {
    std::fesetround(modes[mode]);
    const volatile T wanted = compute();
    std::fesetround(FE_TONEAREST);
    CHECK_EQ(text(got[mode]), text(wanted));
  }
}

template <class T, class F>
void check_arithmetic(F function) {
  const auto pairs = pairs_of(edges<T>());
  const auto got = on_device(function, pairs);
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    const volatile T a = pairs[i].at[0], b = pairs[i].at[1];
    check_modes(got[i].at, [&] { return a - b; });
    check_modes(got[i].at + 4, [&] { return a * b; });
    check_modes(got[i].at + 8, [&] { return a / b; });
    check_modes(got[i].at + 12, [&] { return std::sqrt(T(a)); });
  }
}

}  // namespace

CUDA_TEST(Math, standard_functions_agree_with_the_hosts) {
  const auto all = [] __host__ __device__(float x) {
    return Row<float, 16>{expf(x),
                          std::log(x),
                          sin(x),
                          powf(x, 1.5F),
                          std::atan2(x, 2.F),
                          tanhf(x),
                          sqrtf(x),
                          rsqrtf(x),
                          fmodf(x, 0.3F),
                          roundf(x),
                          erff(x),
                          normcdff(-x),
                          std::abs(-x),
                          copysignf(x, -1),
                          ldexpf(x, 3),
                          fmaxf(x, CUDART_NAN_F)};
  };
  const std::vector<float> inputs{0.25F, 2.5F, 7};
  const auto got = on_device(all, inputs);
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    for (int k = 0; k < 16; ++k) CHECK(near(got[i].at[k], all(inputs[i]).at[k], 4 * FLT_EPSILON));
  }
}

CUDA_TEST(Math, an_integer_argument_counts_as_a_double) {
  if (device_backend() == "opencl") SKIP("PoCL takes seconds to compile it");
  const auto got = on_device(
      [] __host__ __device__(int n) { return Row<double, 3>{std::sqrt(n), cbrt(n), std::fmin(n, 2.5F)}; },
      std::vector{3})[0];
  CHECK_EQ(got.at[0], std::sqrt(3.0));
  CHECK(near(got.at[1], std::cbrt(3.0), 2 * DBL_EPSILON));
  CHECK_EQ(got.at[2], 2.5);
}

CUDA_TEST(Math, numbers_split_as_on_the_host) {
  if (device_backend() == "opencl") SKIP("PoCL takes seconds to compile it");
  const auto split = [] __host__ __device__(Row<float, 2> in) {
    const float x = in.at[0];
    int exponent = 0, quotient = 0;
    float whole = 0;
    const float fraction = frexpf(x, &exponent), part = modff(x, &whole),
                rest = remquof(x, in.at[1], &quotient);
    return Row<float, 8>{fraction,
                         isfinite(x) ? float(exponent) : 0,
                         copysignf(part, is_mingw ? x : part),  // its modff loses the sign of zero
                         whole,
                         rest,
                         isnan(rest) ? 0 : float(quotient % 8),
                         x == x ? float(ilogbf(x)) : 0,
                         float(signbit(x))};
  };
  const auto pairs = pairs_of<float>({-0.F, 1, -2.5F, 23, 1e-40F, -1e-39F, FLT_MAX, 1e38F, CUDART_INF_F});
  const auto got = on_device(split, pairs);
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    for (int k = 0; k < 8; ++k) CHECK_EQ(text(got[i].at[k]), text(split(pairs[i]).at[k]));
  }
}

CUDA_TEST(Math, sinpi_is_exact_at_half_turns) {
  if (device_backend() == "opencl") SKIP("PoCL takes seconds to compile it");
  const std::vector<float> inputs{0, 0.5F, -1, 1.5F, 1e30F, 0.3F, 0.9F, -1.4F, 1001.125F};
  const auto got =
      on_device([] __host__ __device__(float x) { return make_float2(sinpif(x), cospif(x)); }, inputs);
  const float2 exact[] = {{0, 1}, {1, 0}, {-0.F, -1}, {-1, 0}, {0, 1}};
  for (int i = 0; i < 5; ++i) CHECK_EQ(text(got[i].x) + text(got[i].y), text(exact[i].x) + text(exact[i].y));
  for (int i = 5; i < 9; ++i) {
    CHECK(near(got[i].x, std::sin(CUDART_PI * inputs[i]), 2 * FLT_EPSILON));
    CHECK(near(got[i].y, std::cos(CUDART_PI * inputs[i]), 2 * FLT_EPSILON));
  }
}

// The lambdas are for the host too only so that it can know their types.
#ifdef __CUDA_ARCH__
#define ON_DEVICE(...) __VA_ARGS__
#else
#define ON_DEVICE(...)
#endif

CUDA_TEST(Rounding, float_arithmetic_in_each_mode) {
  if (device_backend() == "opencl") SKIP("PoCL takes seconds to compile it");
  check_arithmetic<float>([] __host__ __device__(Row<float, 2> in) {
    const float a = in.at[0], b = in.at[1];
    return Row<float, 16>{ON_DEVICE(IN_EACH_MODE(__fsub, a, b), IN_EACH_MODE(__fmul, a, b),
                                    IN_EACH_MODE(__fdiv, a, b), IN_EACH_MODE(__fsqrt, a))};
  });
}

CUDA_TEST(Rounding, double_arithmetic_in_each_mode) {
  if (device_backend() == "opencl") SKIP("PoCL takes seconds to compile it");
  check_arithmetic<double>([] __host__ __device__(Row<double, 2> in) {
    const double a = in.at[0], b = in.at[1];
    return Row<double, 16>{ON_DEVICE(IN_EACH_MODE(__dsub, a, b), IN_EACH_MODE(__dmul, a, b),
                                     IN_EACH_MODE(__ddiv, a, b), IN_EACH_MODE(__dsqrt, a))};
  });
}

CUDA_TEST(Rounding, fma_in_each_mode) {
  if (device_backend() == "opencl") SKIP("PoCL takes seconds to compile it");
  const auto pairs = pairs_of(edges<float>());
  const auto got = on_device(
      [] __host__ __device__(Row<float, 2> in) {
        return Row<float, 4>{ON_DEVICE(IN_EACH_MODE(__fmaf, in.at[0], in.at[0], in.at[1]))};
      },
      pairs);
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    const volatile float a = pairs[i].at[0], c = pairs[i].at[1];
    check_modes(got[i].at, [&] { return std::fmaf(a, a, c); });
  }
}

CUDA_TEST(Rounding, rn_is_never_fused) {
  const float x = 1 + 0x1p-12F;
  const auto got = on_device(
      [] __host__ __device__(float x) {
        return Row<float, 3>{ON_DEVICE(__fmul_rn(x, x) - 1, __fadd_rn(x * x, -1), __fmaf_rn(x, x, -1))};
      },
      std::vector{x})[0];
  CHECK_EQ(got.at[0], 0x1p-11F);
  CHECK_EQ(got.at[1], 0x1p-11F);
  CHECK_EQ(got.at[2], 0x1p-11F + 0x1p-24F);
}

CUDA_TEST(Rounding, conversions_to_float_in_each_mode) {
  const std::vector<long long> inputs{0,         -1,        0x1000001, -0x1000003,
                                      INT32_MAX, INT32_MIN, INT64_MAX, INT64_MIN + 1};
  const auto got = on_device(
      [] __host__ __device__(long long n) {
        return Row<float, 16>{ON_DEVICE(IN_EACH_MODE(__int2float, int(n)),
                                        IN_EACH_MODE(__uint2float, unsigned(n)), IN_EACH_MODE(__ll2float, n),
                                        IN_EACH_MODE(__double2float, n * 1e25))};
      },
      inputs);
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const volatile long long n = inputs[i], low = unsigned(n);
    const volatile double scaled = n * 1e25;
    check_modes(got[i].at, [&] { return float(int(n)); });
    check_modes(got[i].at + 4, [&] { return float(low); });
    check_modes(got[i].at + 8, [&] { return float(n); });
    check_modes(got[i].at + 12, [&] { return float(scaled); });
  }
}

CUDA_TEST(Rounding, conversions_to_integers_saturate) {
  const auto got = on_device(
      [] __host__ __device__(float x) {
        return Row<long long, 5>{ON_DEVICE(IN_EACH_MODE(__float2int, x), __float2uint_rn(x))};
      },
      std::vector{2.5F, -1.5F, 1e20F});
  const long long wanted[][5] = {
      {2, 2, 3, 2, 2}, {-2, -1, -1, -2, 0}, {INT32_MAX, INT32_MAX, INT32_MAX, INT32_MAX, UINT32_MAX}};
  for (int i = 0; i < 15; ++i) CHECK_EQ(got[i / 5].at[i % 5], wanted[i / 5][i % 5]);
}

CUDA_TEST(Complex, quotients_do_not_overflow_early) {
  if (device_backend() == "opencl") SKIP("PoCL takes seconds to compile it");
  const auto got = on_device(
      [] __host__ __device__(float scale) {
        const std::complex<float> a(-5 * scale, 10 * scale), b(3 * scale, 4 * scale), standard = a / b;
        const cuComplex quotient = cuCdivf({a.real(), a.imag()}, {b.real(), b.imag()});
        const cuComplex product = cuCmulf(quotient, make_cuComplex(3, 4));
        return Row<float, 6>{standard.real(), standard.imag(), quotient.x, quotient.y, product.x, product.y};
      },
      std::vector{0x1p100F})[0];
  const float wanted[] = {1, 2, 1, 2, -5, 10};
  for (int k = 0; k < 6; ++k) CHECK(near(got.at[k], wanted[k], 2 * FLT_EPSILON));
}

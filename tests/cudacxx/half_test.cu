// __half and __half2, on the host and on the device.
#include <cuda_fp16.h>

#include "support.cuh"

static_assert(sizeof(half) == 2 && sizeof(half2) == 4 && alignof(half2) == 4);
static_assert(std::is_trivial_v<half> && std::is_trivial_v<half2>);

// Each row is an expression and its bits. `one` is a 1 that the compiler cannot see.
#define HALF_CASES(X)                                                         \
  X(half(one + 0x1p-11F), 0x3c00)                                             \
  X(half(one + 0x3p-11F), 0x3c02)                                             \
  X(half(one + 0x1p-11 + 0x1p-40), 0x3c01)                                    \
  X(half(65519 * one), 0x7bff)                                                \
  X(half(65520 * one), 0x7c00)                                                \
  X(half(0x1p-25F * one), 0)                                                  \
  X(half(-0x1.8p-25F * one), 0x8001)                                          \
  X(__float2half_rz(1e9F * one), 0x7bff)                                      \
  X(__float2half_ru(-1e9F * one), 0xfbff)                                     \
  X(__float2half_ru(1e-30F * one), 1)                                         \
  X(__float2half_rd(-1.0001F * one), 0xbc01)                                  \
  X(__float2half_rz(INFINITY* one), 0x7c00)                                   \
  X(__int2half_ru(2049 * one), 0x6801)                                        \
  X(half(NAN* one), 0x7fff)                                                   \
  X(half(one) / half(3), 0x3555)                                              \
  X(-half(one) * half(2) + half(0.5), 0xbe00)                                 \
  X(__hfma(half(1.5F * one), half(683), half(0x1p-24F)), 0x6401)              \
  X(__hadd_sat(half(one), half(one)), 0x3c00)                                 \
  X(__hmin(half(0), half(-0.F * one)), 0x8000)                                \
  X(__hmax(half(NAN), half(-one)), 0xbc00)                                    \
  X(hsqrt(half(2 * one)), 0x3da8)                                             \
  X(half(__hne(half(NAN), half(one)) + 2 * (half(NAN) != half(one))), 0x4000) \
  X(half(__half2int_rd(half(-1.5F * one))), 0xc000)                           \
  X(half(__half2short_rn(half(40000 * one)) == 32767), 0x3c00)                \
  X(half(__half2uint_rz(half(-one))), 0)                                      \
  X((__floats2half2_rn(one, 2) * __floats2half2_rn(3, 4)).y, 0x4800)          \
  X(__heq2(__floats2half2_rn(one, 2), __float2half2_rn(1)).x, 0x3c00)         \
  X(__low2half(__lowhigh2highlow(__floats2half2_rn(one, 2))), 0x4000)

namespace {

__host__ __device__ void evaluate(float one, unsigned short* out) {
#define ROW(expression, bits) *out++ = __half_as_ushort(expression);
  HALF_CASES(ROW)
#undef ROW
}

void check(const std::vector<unsigned short>& got) {
  int i = 0;
#define ROW(expression, bits) \
  CHECK_EQ(#expression " is " + std::to_string(got[i++]), #expression " is " + std::to_string(bits));
  HALF_CASES(ROW)
#undef ROW
}

__global__ void evaluate_on_device(float one, unsigned short* out) { evaluate(one, out); }

__global__ void add_up(half* each, half2* pair) {
  const half2 mine = __floats2half2_rn(threadIdx.x, 1);
  atomicAdd(each + threadIdx.x % 2, __shfl_xor_sync(~0U, mine.x, 1));
  atomicAdd(pair, __shfl_sync(~0U, mine, 3));
}

}  // namespace

CUDA_TEST(Half, rounds_once_on_the_host) {
  std::vector<unsigned short> got(64);
  evaluate(1, got.data());
  check(got);
}

CUDA_TEST(Half, rounds_once_on_the_device) {
  if (device_backend() == "opencl") SKIP("PoCL takes seconds to compile it");
  const DeviceVector<unsigned short> out(64);
  evaluate_on_device<<<1, 1>>>(1, out.data());
  check(out.to_host());
}

CUDA_TEST(Half, every_finite_value_converts_exactly) {
  for (unsigned short bits = 0; bits < 0x7c00; ++bits) {
    const float value = bits < 0x400 ? ldexpf(bits, -24) : ldexpf(0x400 + bits % 0x400, bits / 0x400 - 25);
    CHECK_EQ(__half2float(__ushort_as_half(bits)), value);
    CHECK_EQ(__half_as_ushort(-value), bits | 0x8000);
  }
}

CUDA_TEST(Half, shuffles_and_atomics) {
  const DeviceVector<half> each(2);
  const DeviceVector<half2> pair(1);
  add_up<<<1, 32>>>(each.data(), pair.data());
  CHECK_EQ(float(each.to_host()[0]), 256);
  CHECK_EQ(float(each.to_host()[1]), 240);
  CHECK_EQ(__low2float(pair.to_host()[0]), 96);
  CHECK_EQ(__high2float(pair.to_host()[0]), 32);
}

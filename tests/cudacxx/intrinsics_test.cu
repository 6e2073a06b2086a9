// Integer intrinsics, vector types, the builtin variables, atomics, printf and assert.
#undef NDEBUG
#include <unistd.h>

#include <cassert>
#include <climits>

#include "support.cuh"

static_assert(sizeof(float3) == 12 && alignof(float3) == 4 && alignof(float2) == 8 && alignof(float4) == 16);
static_assert(alignof(uchar4) == 4 && alignof(short4) == 8 && sizeof(double4) == 32 &&
              alignof(double4) == 16);

// Each row is an expression and its value. `o` is a zero that the compiler cannot see.
#define INTEGER_CASES(X)                                         \
  X(__popc(0xf0f0 + o), 8)                                       \
  X(__popcll(~0ULL + o), 64)                                     \
  X(__clz(o), 32)                                                \
  X(__clzll(1 + o), 63)                                          \
  X(__ffs(o), 0)                                                 \
  X(__ffs(INT_MIN + o), 32)                                      \
  X(__ffsll(12 + o), 3)                                          \
  X(__brev(6 + o), 0x60000000)                                   \
  X(__mulhi(-2 + o, INT_MAX), -1)                                \
  X(__umulhi(~0U + o, ~0U), 0xfffffffe)                          \
  X(__umul64hi(~0ULL + o, 4), 3)                                 \
  X(__mul24(0x7fffffe + o, 3), -6)                               \
  X(__umul24(0x7000002 + o, 3), 6)                               \
  X(__sad(-5 + o, 7, 100), 112)                                  \
  X(__hadd(INT_MAX + o, INT_MAX - 1), INT_MAX - 1)               \
  X(__rhadd(-3 + o, 0), -1)                                      \
  X(__byte_perm(0x33221100 + o, 0x77665544, 0x7140), 0x77114400) \
  X(__funnelshift_l(0x80000000 + o, 1, 33), 3)                   \
  X(__funnelshift_rc(1 + o, 9, 40), 9)                           \
  X(__dp4a(0x01ff0203 + o, 0x04050607, 1), 33)                   \
  X(__dp2a_hi(0x00020003U + o, 0xff040000U, 0U), 522)            \
  X(__vadd4(0xff010203 + o, 0x02010101), 0x01020304)             \
  X(__vaddss2(0x7fff8000 + o, 0x0001ffff), 0x7fff8000)           \
  X(__vsubus4(0x01050000 + o, 0x02030001), 0x00020000)           \
  X(__vcmplts4(0x80017f00 + o, 0), 0xff000000)                   \
  X(__vabsss4(0x80ff0100 + o), 0x7f010100)                       \
  X(__vsadu4(0xff000102 + o, 0x00ff0201), 512)                   \
  X(min(-1 + o, 2), -1)                                          \
  X(min(-1 + o, 2U), 2)                                          \
  X(max(~0ULL + o, 1ULL), -1)                                    \
  X(abs(-4LL + o), 4)                                            \
  X(__float_as_int(__saturatef(7.F + o)), 0x3f800000)            \
  X(__double2hiint(__hiloint2double(0x3ff00000 + o, -1)), 0x3ff00000)

namespace {

__global__ void evaluate(int o, long long* out){
#define ROW(expression, value) *out++ = expression;
    INTEGER_CASES(ROW)
#undef ROW
}

__global__ void locate(uint4* out) {
  const dim3 size(blockDim), count = gridDim;
  const uint3 thread = threadIdx;
  out[(blockIdx.y * size.z + thread.z) * size.x + thread.x] =
      make_uint4(thread.x, thread.z, count.y, warpSize);
}

__global__ void copy_with_hints(const float4* in, float4* out) {
  __stcs(out, __ldg(in));
  __stwt(out + 1, __ldcg(in + 1));
}

struct Totals {
  int sum, least;
  unsigned most, bits, rising, falling;
  unsigned long long wide;
  float real;
};

__global__ void accumulate(Totals* totals) {
  __shared__ int of_block;
  const int i = threadIdx.x;
  if (i == 0) of_block = 0;
  __syncthreads();
  atomicSub_block(&of_block, i);
  atomicMin(&totals->least, 5 - i);
  atomicMax_system(&totals->most, 5U - i);
  atomicOr(&totals->bits, 1U << i % 8);
  atomicInc(&totals->rising, 6);
  atomicDec(&totals->falling, 6);
  atomicAdd(&totals->wide, 1ULL << 32);
  atomicAdd(&totals->real, 0.5F);
  __threadfence();
  __syncthreads();
  if (i == 0) atomicAdd(&totals->sum, of_block);
}

__global__ void claim(unsigned short* places, int* winners) {
  if (atomicCAS(places + 1 + threadIdx.x % 2, 7, 100 + threadIdx.x % 2) == 7) atomicAdd(winners, 1);
}

__global__ void report(int limit) {
  assert(threadIdx.x < limit);
  std::printf("%u %s %.1f %lld\n", threadIdx.x, "has", threadIdx.x * 0.5F, -(1LL << 40));
}

}  // namespace

CUDA_TEST(Intrinsics, integers) {
  const DeviceVector<long long> out(64);
  evaluate<<<1, 1>>>(0, out.data());
  const auto got = out.to_host();
  int i = 0;
#define ROW(expression, value) \
  CHECK_EQ(#expression " is " + std::to_string(got[i++]), #expression " is " + std::to_string(value));
  INTEGER_CASES(ROW)
#undef ROW
}

CUDA_TEST(Intrinsics, builtin_variables_convert_to_vectors) {
  const DeviceVector<uint4> out(24);
  const dim3 blockDim(3, 1, 2);
  locate<<<dim3(1, 4), blockDim>>>(out.data());
  const uint4 got = out.to_host()[23];
  CHECK_EQ((std::vector{got.x, got.y, got.z, got.w}), std::vector<unsigned>{2, 1, 4, 32});
}

CUDA_TEST(Intrinsics, loads_and_stores_with_hints_copy) {
  const DeviceVector<float> in({1, 2, 3, 4, 5, 6, 7, 8}), out(8);
  copy_with_hints<<<1, 1>>>(reinterpret_cast<float4*>(in.data()), reinterpret_cast<float4*>(out.data()));
  CHECK_EQ(out.to_host(), in.to_host());
}

CUDA_TEST(Atomics, every_thread_counts) {
  const DeviceVector<Totals> totals(1);
  accumulate<<<2, 40>>>(totals.data());
  const Totals got = totals.to_host()[0];
  CHECK_EQ(got.sum, -2 * 780);
  CHECK_EQ(got.least, -34);
  CHECK_EQ(got.most, UINT_MAX);
  CHECK_EQ(got.bits, 0xff);
  CHECK_EQ(got.rising, 80 % 7);
  CHECK_EQ(got.falling, 7 - 80 % 7);
  CHECK_EQ(got.wide, 80ULL << 32);
  CHECK_EQ(got.real, 40);
}

CUDA_TEST(Atomics, a_short_leaves_its_neighbours_alone) {
  const DeviceVector<unsigned short> places({7, 7, 7, 7});
  const DeviceVector<int> winners(1);
  claim<<<1, 8>>>(places.data(), winners.data());
  CHECK_EQ(places.to_host(), std::vector<unsigned short>{7, 100, 101, 7});
  CHECK_EQ(winners.to_host()[0], 2);
}

CUDA_TEST(Printf, prints_until_an_assertion_fails) {
  std::FILE* const file = std::tmpfile();
  CHECK(file != nullptr);
  std::fflush(stdout);
  const int terminal = dup(STDOUT_FILENO);
  dup2(fileno(file), STDOUT_FILENO);
  report<<<1, 3>>>(2);
  const cudaError_t status = cudaDeviceSynchronize();
  std::fflush(stdout);
  dup2(terminal, STDOUT_FILENO);
  close(terminal);
  cudaDeviceReset();
  cudaGetLastError();

  std::string text(100, ' ');
  std::rewind(file);
  text.resize(std::fread(text.data(), 1, text.size(), file));
  std::fclose(file);
  CHECK_EQ(text, "0 has 0.0 -1099511627776\n1 has 0.5 -1099511627776\n");
  CHECK_EQ(status, cudaErrorAssert);
}

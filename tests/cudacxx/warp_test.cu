// Warp functions and cooperative groups.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

#include "support.cuh"

namespace cg = cooperative_groups;

// Each row is what thread `i` of a block of 16 by 8 computes, and what it should get.
#define WARP_CASES(X)                                                           \
  X(__shfl_sync(~0U, i, 35), i / 32 * 32 + 3)                                   \
  X(__shfl_sync(~0U, i * 2.0, -1, 8), (i | 7) * 2)                              \
  X(__shfl_up_sync(~0U, i, 3), i % 32 < 3 ? i : i - 3)                          \
  X(__shfl_up_sync(~0U, float(i), 3, 8), i % 8 < 3 ? i : i - 3)                 \
  X(__shfl_down_sync(~0U, 1LL * i << 32, 5, 16) >> 32, i % 16 > 10 ? i : i + 5) \
  X(__shfl_xor_sync(~0U, i, 9), i ^ 9)                                          \
  X(__shfl_xor_sync(~0U, i, 9, 8), i & 8 ? i ^ 9 : i)                           \
  X(__ballot_sync(~0U, i % 4 == 1), 0x22222222)                                 \
  X(i % 2 ? __ballot_sync(0xaaaaaaaa, i % 4 == 3) : 0, i % 2 ? 0x88888888 : 0)  \
  X(__any_sync(~0U, i == 40), i / 32 == 1)                                      \
  X(__all_sync(~0U, i != 40), i / 32 != 1)                                      \
  X(__match_any_sync(~0U, i / 4), 15U << i % 32 / 4 * 4)                        \
  X(__reduce_add_sync(~0U, i), i / 32 * 1024 + 496)                             \
  X(i % 2 ? __reduce_min_sync(0xaaaaaaaa, -i) : 0, i % 2 ? -(i | 31) : 0)       \
  X(__syncthreads_count(i < 50), 50)                                            \
  X(__syncthreads_and(i != 99) + 2 * __syncthreads_or(i == 99), 2)

#define GROUP_CASES(X)                                                   \
  X(block.thread_rank() + 1000 * block.size(), i + 128000)               \
  X(cg::this_grid().thread_rank() + cg::this_grid().size(), i + 128)     \
  X(tile.thread_rank(), i % 8)                                           \
  X(tile.meta_group_rank() + 100 * tile.meta_group_size(), i / 8 + 1600) \
  X(cg::tiled_partition<2>(tile).meta_group_rank(), i % 8 / 2)           \
  X(tile.shfl(make_int3(0, 0, i), 2).z, i / 8 * 8 + 2)                   \
  X(tile.shfl_down(char(i), 1), i % 8 == 7 ? i : i + 1)                  \
  X(tile.ballot(i % 16 < 3), i % 16 < 8 ? 7 : 0)                         \
  X(tile.all(i != 9), i / 8 != 1)                                        \
  X(tile.match_any(i % 2), 0x55 << i % 2)                                \
  X(cg::reduce(tile, i, cg::greater<int>()), i | 7)                      \
  X(cg::inclusive_scan(tile, 2), i % 8 * 2 + 2)                          \
  X(cg::exclusive_scan(tile, 2), i % 8 * 2)                              \
  X(cg::reduce(wide, i, cg::plus<int>()), i / 64 * 4096 + 2016)          \
  X(wide.shfl(i, 33), i / 64 * 64 + 33)                                  \
  X(mirrored(block, i), 127 - i)                                         \
  X(mirrored(tile, i), i ^ 7)                                            \
  X(mirrored(cg::tiled_partition(block, 4), i), i ^ 3)

#define COMPUTE(expression, value) out[128 * row++ + i] = expression;
#define COMPARE(expression, value)                                                                      \
  for (int i = 0; i < 128; ++i) {                                                                       \
    CHECK_EQ(#expression " is " + std::to_string(*next++), #expression " is " + std::to_string(value)); \
  }

namespace {

__global__ void use_warps(long long* out) {
  const int i = threadIdx.y * 16 + threadIdx.x;
  int row = 0;
  WARP_CASES(COMPUTE)
}

__device__ int mirrored(cg::thread_group group, int i) {
  __shared__ int values[128];
  __syncthreads();
  values[i] = i;
  group.sync();
  return values[i + group.size() - 1 - 2 * group.thread_rank()];
}

__global__ void use_groups(long long* out) {
  const cg::thread_block block = cg::this_thread_block();
  const cg::thread_block_tile<8> tile = cg::tiled_partition<8>(block);
  const auto wide = cg::tiled_partition<64>(block);
  const int i = threadIdx.y * 16 + threadIdx.x;
  int row = 0;
  GROUP_CASES(COMPUTE)
}

__global__ void wait_in_one_tile() {
  const auto tile = cg::tiled_partition<64>(cg::this_thread_block());
  if (tile.meta_group_rank() == 0) tile.sync();
}

}  // namespace

CUDA_TEST(Warp, shuffles_votes_and_reductions) {
  if (device_backend() == "opencl") SKIP("PoCL takes seconds to compile it");
  const DeviceVector<long long> out(128 * 32);
  use_warps<<<1, dim3(16, 8)>>>(out.data());
  const auto got = out.to_host();
  auto next = got.begin();
  WARP_CASES(COMPARE)
}

CUDA_TEST(Groups, blocks_and_tiles) {
  if (device_backend() == "opencl") SKIP("PoCL takes seconds to compile it");
  const DeviceVector<long long> out(128 * 32);
  use_groups<<<1, dim3(16, 8)>>>(out.data());
  const auto got = out.to_host();
  auto next = got.begin();
  GROUP_CASES(COMPARE)
}

CUDA_TEST(Groups, a_wide_tile_that_waits_alone_is_an_error) {
  wait_in_one_tile<<<1, 128>>>();
  const cudaError_t status = cudaDeviceSynchronize();
  const std::string message = cudaGetErrorString(status);
  cudaDeviceReset();
  cudaGetLastError();
  CHECK_EQ(status, cudaErrorAssert);
  CHECK(message.find("kernel \"(anonymous namespace)::wait_in_one_tile\" failed") != std::string::npos);
}

#include "peers/cuda.cuh"
#include "workloads/convolution/job.hpp"

namespace bench::convolution {
namespace {

__device__ unsigned to_byte(int sum) { return min(max(sum >> 8, 0), 255); }

__global__ void one_pixel(const std::uint8_t* __restrict__ in, std::uint8_t* __restrict__ out, Filter filter,
                          int side) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  int sum = 128;
  for (int dy = 0; dy < taps; ++dy) {
    const std::uint8_t* row = in + (y + dy) * (side + margin) + x;
    for (int dx = 0; dx < taps; ++dx) sum += filter.weights[dy * taps + dx] * row[dx];
  }
  out[y * side + x] = to_byte(sum);
}

// Four pixels come from two words of each row. `row_sum` adds that row's part of the sum for pixel `k`.
template <class RowSum>
__device__ void four_pixels(const unsigned* __restrict__ in, unsigned* __restrict__ out, int side,
                            RowSum row_sum) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  int sums[4] = {128, 128, 128, 128};
#pragma unroll
  for (int dy = 0; dy < taps; ++dy) {
    const unsigned* row = in + (y + dy) * ((side + margin) / 4) + x;
#pragma unroll
    for (int k = 0; k < 4; ++k) sums[k] = row_sum(sums[k], dy, k, row[0], row[1]);
  }
  out[y * (side / 4) + x] =
      to_byte(sums[0]) | to_byte(sums[1]) << 8 | to_byte(sums[2]) << 16 | to_byte(sums[3]) << 24;
}

__global__ void by_words(const unsigned* __restrict__ in, unsigned* __restrict__ out, Filter filter,
                         int side) {
  four_pixels(in, out, side, [&](int sum, int dy, int k, unsigned low, unsigned high) {
#pragma unroll
    for (int dx = 0; dx < taps; ++dx) {
      sum += filter.weights[dy * taps + dx] * __byte_perm(k + dx < 4 ? low : high, 0, 0x4440 + (k + dx) % 4);
    }
    return sum;
  });
}

// For each row and each of the four pixels, the weights as bytes, lined up with the row's two words.
struct PackedFilter {
  uint2 words[taps][4];
};

__global__ void by_dot_products(const unsigned* __restrict__ in, unsigned* __restrict__ out,
                                PackedFilter filter, int side) {
  four_pixels(in, out, side, [&](int sum, int dy, int k, unsigned low, unsigned high) {
    asm("dp4a.u32.s32 %0, %1, %2, %0;" : "+r"(sum) : "r"(low), "r"(filter.words[dy][k].x));
    asm("dp4a.u32.s32 %0, %1, %2, %0;" : "+r"(sum) : "r"(high), "r"(filter.words[dy][k].y));
    return sum;
  });
}

PackedFilter pack(const Filter& filter) {
  PackedFilter packed{};
  for (int tap = 0; tap < taps * taps; ++tap) {
    for (int k = 0; k < 4; ++k) {
      reinterpret_cast<std::int8_t*>(&packed.words[tap / taps][k])[k + tap % taps] = filter.weights[tap];
    }
  }
  return packed;
}

template <class Weights>
void launch_four(void (*kernel)(const unsigned*, unsigned*, Weights, int), const Weights& weights,
                 const Job& job) {
  kernel<<<dim3(job.side / 4 / tile.x, job.side / tile.y), tile>>>(
      reinterpret_cast<const unsigned*>(job.in), reinterpret_cast<unsigned*>(job.out), weights, job.side);
}

void launch_one(const Job& job) {
  one_pixel<<<tiles(job.side, false), tile>>>(job.in, job.out, job.filter, job.side);
}
void launch_words(const Job& job) { launch_four(by_words, job.filter, job); }
void launch_dot_products(const Job& job) { launch_four(by_dot_products, pack(job.filter), job); }

const bool added = add_peer(PEER_LABEL ", one item a thread", PEER_RIVAL, launch_one) &&
                   add_peer(PEER_LABEL ", 4 pixels a thread", PEER_RIVAL, launch_words) &&
                   add_peer(PEER_LABEL ", 4 pixels a thread, dp4a", PEER_RIVAL, launch_dot_products);

}  // namespace
}  // namespace bench::convolution

#include "peers/cuda.cuh"
#include "workloads/binomial_tree/job.hpp"

namespace bench::binomial_tree {
namespace {

constexpr int threads = 64;

// The arrays are in local memory, or side by side in shared memory.
template <bool in_shared>
__global__ void kernel(Job job) {
  __shared__ float shared[in_shared ? most_leaves * threads : 1];
  float local[most_leaves];
  const auto value = [&](int j) -> float& {
    return in_shared ? shared[j * threads + threadIdx.x] : local[j];
  };

  const int i = blockIdx.x * threads + threadIdx.x;
  const float strike = job.strike[i], dt = job.years[i] / job.steps, move = job.volatility * sqrtf(dt);
  const float up = expf(move), down = 1 / up, growth = expf(job.rate * dt), spacing = up * up;
  const float of_up = (growth - down) / ((up - down) * growth), of_down = 1 / growth - of_up;
  float lowest = job.spot[i] * expf(-move * job.steps), stock = lowest;
  for (int j = 0; j <= job.steps; ++j, stock *= spacing) value(j) = fmaxf(strike - stock, 0);
  for (int nodes = job.steps; nodes > 0; --nodes) {
    stock = lowest *= up;
    float below = value(0);
#pragma unroll 8
    for (int j = 0; j < nodes; ++j, stock *= spacing) {
      const float above = value(j + 1);
      value(j) = fmaxf(strike - stock, of_down * below + of_up * above);
      below = above;
    }
  }
  job.price[i] = value(0);
}

template <bool in_shared>
void launch(const Job& job) {
  kernel<in_shared><<<job.count / threads, threads>>>(job);
}

const bool added = add_peer(PEER_LABEL ", local memory", PEER_RIVAL, launch<false>) &&
                   add_peer(PEER_LABEL ", shared memory", PEER_RIVAL, launch<true>);

}  // namespace
}  // namespace bench::binomial_tree

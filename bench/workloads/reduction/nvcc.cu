#include "peers/cuda.cuh"
#include "workloads/reduction/job.hpp"

namespace bench::reduction {
namespace {

__global__ void kernel(const float* __restrict__ values, float* __restrict__ sums) {
  __shared__ float partial[group_size];
  const int local = threadIdx.x, first = blockIdx.x * group_size * values_per_item + local;
  float sum = values[first];
#pragma unroll
  for (int k = 1; k < values_per_item; ++k) sum += values[first + k * group_size];
  partial[local] = sum;
  __syncthreads();
#pragma unroll
  for (int half = group_size / 2; half >= 32; half /= 2) {
    if (local < half) partial[local] += partial[local + half];
    __syncthreads();
  }
  if (local < 32) {
    float total = partial[local];
#pragma unroll
    for (int half = 16; half > 0; half /= 2) total += __shfl_down_sync(0xffffffff, total, half);
    if (local == 0) sums[blockIdx.x] = total;
  }
}

void launch(const Job& job) { kernel<<<job.groups, group_size>>>(job.values, job.sums); }

const bool added = add_peer(PEER_LABEL, PEER_RIVAL, launch);

}  // namespace
}  // namespace bench::reduction

#include "peers/cuda.cuh"
#include "workloads/histogram/job.hpp"

namespace bench::histogram {
namespace {

__global__ void kernel(const std::uint8_t* __restrict__ bytes, std::uint32_t* __restrict__ totals) {
  __shared__ std::uint32_t counts[bins];
  const int local = threadIdx.x, first = blockIdx.x * group_size * bytes_per_item + local;
  counts[local] = 0;
  __syncthreads();
  for (int k = 0; k < bytes_per_item; ++k) atomicAdd(&counts[bytes[first + k * group_size]], 1);
  __syncthreads();
  atomicAdd(&totals[local], counts[local]);
}

void launch(const Job& job) { kernel<<<job.groups, group_size>>>(job.bytes, job.totals); }

const bool added = add_peer(PEER_LABEL, PEER_RIVAL, launch);

}  // namespace
}  // namespace bench::histogram

#include "peers/cuda.cuh"
#include "workloads/transpose/job.hpp"

namespace bench::transpose {
namespace {

__global__ void kernel(const float* __restrict__ in, float* __restrict__ out, int side) {
  __shared__ float shared[tile_size][tile_size + 1];
  const int x = threadIdx.x, y = threadIdx.y;
  const int left = blockIdx.x * tile_size, top = blockIdx.y * tile_size;
#pragma unroll
  for (int k = 0; k < tile_size; k += group_rows) shared[y + k][x] = in[(top + y + k) * side + left + x];
  __syncthreads();
#pragma unroll
  for (int k = 0; k < tile_size; k += group_rows) out[(left + y + k) * side + top + x] = shared[x][y + k];
}

void launch(const Job& job) {
  const int across = job.side / tile_size;
  kernel<<<dim3(across, across), dim3(tile_size, group_rows)>>>(job.in, job.out, job.side);
}

const bool added = add_peer(PEER_LABEL, PEER_RIVAL, launch);

}  // namespace
}  // namespace bench::transpose

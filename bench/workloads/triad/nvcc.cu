#include "peers/cuda.cuh"
#include "workloads/triad/job.hpp"

namespace bench::triad {
namespace {

__global__ void one_item(float* __restrict__ a, const float* __restrict__ b, const float* __restrict__ c,
                         float scale, int items) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < items) a[i] = b[i] + scale * c[i];
}

__global__ void grid_stride(float* __restrict__ a, const float* __restrict__ b, const float* __restrict__ c,
                            float scale, int items) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < items; i += gridDim.x * blockDim.x) {
    a[i] = b[i] + scale * c[i];
  }
}

void launch_one_item(const Job& job) {
  one_item<<<blocks_to_cover(job.items), block_size>>>(job.a, job.b, job.c, job.scale, job.items);
}

void launch_grid_stride(const Job& job) {
  grid_stride<<<blocks_to_stride(), block_size>>>(job.a, job.b, job.c, job.scale, job.items);
}

void launch_copy(const CopyJob& job) {
  check(cudaMemcpyAsync(job.to, job.from, job.items * sizeof(float), cudaMemcpyDeviceToDevice));
}

const bool added = add_peer(PEER_LABEL ", one item a thread", PEER_RIVAL, launch_one_item) &&
                   add_peer(PEER_LABEL ", grid-stride", PEER_RIVAL, launch_grid_stride) &&
                   add_peer("device copy, scaled to the same bytes", Rival::device_copy, launch_copy);

}  // namespace
}  // namespace bench::triad

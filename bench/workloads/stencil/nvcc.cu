#include "peers/cuda.cuh"
#include "workloads/stencil/job.hpp"

namespace bench::stencil {
namespace {

template <bool strides>
__global__ void kernel(const float* __restrict__ in, float* __restrict__ out, int side) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  for (int y = blockIdx.y * blockDim.y + threadIdx.y; y < side; y += gridDim.y * blockDim.y) {
    const int i = y * side + x;
    if (y > 0 && y < side - 1 && x > 0 && x < side - 1) {
      out[i] = own_weight * in[i] + neighbour_weight * (in[i - side] + in[i + side] + in[i - 1] + in[i + 1]);
    }
    if (!strides) return;
  }
}

template <bool strides>
void launch(const Job& job) {
  kernel<strides><<<tiles(job.side, strides), tile>>>(job.in, job.out, job.side);
}

const bool added = add_peer(PEER_LABEL ", one item a thread", PEER_RIVAL, launch<false>) &&
                   add_peer(PEER_LABEL ", grid-stride", PEER_RIVAL, launch<true>);

}  // namespace
}  // namespace bench::stencil

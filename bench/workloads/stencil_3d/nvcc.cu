#include "peers/cuda.cuh"
#include "workloads/stencil_3d/job.hpp"

namespace bench::stencil_3d {
namespace {

// A thread walks through `depth` planes, and keeps the cells before and behind it in registers.
template <int depth>
__global__ void kernel(const float* __restrict__ in, float* __restrict__ out, int planes, int side) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (y == 0 || y == side - 1 || x == 0 || x == side - 1) return;
  const int plane = side * side, first = 1 + blockIdx.z * depth;
  int i = first * plane + y * side + x;
  float behind = in[i - plane], own = in[i];
#pragma unroll
  for (int z = first; z < first + depth; ++z, i += plane) {
    if (z >= planes - 1) return;
    const float before = in[i + plane];
    out[i] = own_weight * own +
             neighbour_weight * (behind + before + in[i - side] + in[i + side] + in[i - 1] + in[i + 1]);
    behind = own;
    own = before;
  }
}

template <int depth>
void launch(const Job& job) {
  const dim3 block(64, 4),
      grid(job.side / block.x, job.side / block.y, blocks_to_cover(job.planes - 2, depth));
  kernel<depth><<<grid, block>>>(job.in, job.out, job.planes, job.side);
}

const bool added = add_peer(PEER_LABEL ", one item a thread", PEER_RIVAL, launch<1>) &&
                   add_peer(PEER_LABEL ", 4 planes a thread", PEER_RIVAL, launch<4>) &&
                   add_peer(PEER_LABEL ", 16 planes a thread", PEER_RIVAL, launch<16>);

}  // namespace
}  // namespace bench::stencil_3d

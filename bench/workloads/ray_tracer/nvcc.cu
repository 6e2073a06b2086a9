#include "peers/cuda.cuh"
#include "workloads/ray_tracer/formula.hpp"
#include "workloads/ray_tracer/job.hpp"

namespace bench::ray_tracer {
namespace {

__global__ void kernel(const plain::Sphere* __restrict__ spheres, plain::Vec* __restrict__ image, int count,
                       int side, float pixel) {
  const int column = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y * blockDim.y + threadIdx.y;
  image[row * side + column] = plain::trace(spheres, count, row, column, pixel);
}

// The squarer a warp's patch of the image, the more alike its rays.
template <int width>
void launch(const Job& job) {
  const dim3 block(width, 128 / width);
  kernel<<<dim3(job.side / block.x, job.side / block.y), block>>>(
      static_cast<const plain::Sphere*>(job.spheres), reinterpret_cast<plain::Vec*>(job.image), job.count,
      job.side, 1.0f / job.side);
}

const bool added = add_peer(PEER_LABEL ", warps of 32 by 1", PEER_RIVAL, launch<32>) &&
                   add_peer(PEER_LABEL ", warps of 8 by 4", PEER_RIVAL, launch<8>);

}  // namespace
}  // namespace bench::ray_tracer

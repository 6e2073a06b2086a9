#include "peers/cuda.cuh"
#include "workloads/mandelbrot/formula.hpp"
#include "workloads/mandelbrot/job.hpp"

namespace bench::mandelbrot {
namespace {

template <bool strides>
__global__ void kernel(int* __restrict__ steps, int side, float left, float top, float pixel, int limit) {
  const int column = blockIdx.x * blockDim.x + threadIdx.x;
  if (column >= side) return;
  for (int row = blockIdx.y * blockDim.y + threadIdx.y; row < side; row += gridDim.y * blockDim.y) {
    steps[row * side + column] = plain_steps(left + column * pixel, top + row * pixel, limit);
    if (!strides) return;
  }
}

template <bool strides>
void launch(const Job& job) {
  kernel<strides>
      <<<tiles(job.side, strides), tile>>>(job.steps, job.side, job.left, job.top, job.pixel, job.limit);
}

const bool added = add_peer(PEER_LABEL ", one item a thread", PEER_RIVAL, launch<false>) &&
                   add_peer(PEER_LABEL ", grid-stride", PEER_RIVAL, launch<true>);

}  // namespace
}  // namespace bench::mandelbrot

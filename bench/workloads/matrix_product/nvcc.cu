#include "peers/cuda.cuh"
#include "workloads/matrix_product/job.hpp"

namespace bench::matrix_product {
namespace {

__global__ void kernel(const float* __restrict__ a, const float* __restrict__ b, float* __restrict__ c,
                       int side) {
  __shared__ float a_tile[tile_size][tile_size], b_tile[tile_size][tile_size];
  const int x = threadIdx.x, y = threadIdx.y;
  const int column = blockIdx.x * tile_size + x, row = blockIdx.y * tile_size + y;
  float sum = 0;
  for (int first = 0; first < side; first += tile_size) {
    a_tile[y][x] = a[row * side + first + x];
    b_tile[y][x] = b[(first + y) * side + column];
    __syncthreads();
#pragma unroll
    for (int k = 0; k < tile_size; ++k) sum += a_tile[y][k] * b_tile[k][x];
    __syncthreads();
  }
  c[row * side + column] = sum;
}

void launch(const Job& job) {
  const int across = job.side / tile_size;
  kernel<<<dim3(across, across), dim3(tile_size, tile_size)>>>(job.a, job.b, job.c, job.side);
}

const bool added = add_peer(PEER_LABEL, PEER_RIVAL, launch);

}  // namespace
}  // namespace bench::matrix_product

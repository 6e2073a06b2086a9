#include "peers/opencl.hpp"
#include "workloads/matrix_product/job.hpp"

namespace bench::matrix_product {
namespace {

constexpr const char* source = R"(
__kernel __attribute__((reqd_work_group_size(TILE, TILE, 1)))
void peer(__global const float* restrict a, __global const float* restrict b, __global float* restrict c,
          int side) {
  __local float a_tile[TILE][TILE], b_tile[TILE][TILE];
  const int x = get_local_id(0), y = get_local_id(1);
  const int column = get_global_id(0), row = get_global_id(1);
  float sum = 0;
  for (int first = 0; first < side; first += TILE) {
    a_tile[y][x] = a[row * side + first + x];
    b_tile[y][x] = b[(first + y) * side + column];
    barrier(CLK_LOCAL_MEM_FENCE);
    UNROLL for (int k = 0; k < TILE; ++k) sum += a_tile[y][k] * b_tile[k][x];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  c[row * side + column] = sum;
})";

void launch(const Job& job, opencl::Loops loops) {
  static const std::string text = opencl::define("TILE", tile_size) + source;
  const int across = job.side / tile_size;
  opencl::launch(text, loops, {{across, across}, {tile_size, tile_size}}, job.a, job.b, job.c, job.side);
}

const bool added = opencl::add_peers<Job, launch>();

}  // namespace
}  // namespace bench::matrix_product

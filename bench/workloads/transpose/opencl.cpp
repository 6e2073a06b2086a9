#include "peers/opencl.hpp"
#include "workloads/transpose/job.hpp"

namespace bench::transpose {
namespace {

constexpr const char* source = R"(
__kernel __attribute__((reqd_work_group_size(TILE, ROWS, 1)))
void peer(__global const float* restrict in, __global float* restrict out, int side) {
  __local float tile[TILE][TILE + 1];
  const int x = get_local_id(0), y = get_local_id(1);
  const int left = get_group_id(0) * TILE, top = get_group_id(1) * TILE;
  UNROLL for (int k = 0; k < TILE; k += ROWS) tile[y + k][x] = in[(top + y + k) * side + left + x];
  barrier(CLK_LOCAL_MEM_FENCE);
  UNROLL for (int k = 0; k < TILE; k += ROWS) out[(left + y + k) * side + top + x] = tile[x][y + k];
})";

void launch(const Job& job, opencl::Loops loops) {
  static const std::string text =
      opencl::define("TILE", tile_size) + opencl::define("ROWS", group_rows) + source;
  const int across = job.side / tile_size;
  opencl::launch(text, loops, {{across, across}, {tile_size, group_rows}}, job.in, job.out, job.side);
}

const bool added = opencl::add_peers<Job, launch>();

}  // namespace
}  // namespace bench::transpose

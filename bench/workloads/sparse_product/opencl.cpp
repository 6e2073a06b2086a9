#include "peers/opencl.hpp"
#include "workloads/sparse_product/job.hpp"

namespace bench::sparse_product {
namespace {

void launch(const Job& job) {
  static const std::string source = R"(
__kernel void peer(__global const int* restrict starts, __global const int* restrict columns,
                   __global const float* restrict values, __global const float* restrict x,
                   __global float* restrict y) {
  const size_t row = get_global_id(0);
  const int end = starts[row + 1];
  float sum = 0;
  for (int k = starts[row]; k < end; ++k) sum += values[k] * x[columns[k]];
  y[row] = sum;
})";
  opencl::launch(source, opencl::Loops::as_written, opencl::line(job.rows), job.starts, job.columns,
                 job.values, job.x, job.y);
}

const bool added = add_peer(PEER_LABEL, PEER_RIVAL, launch);

}  // namespace
}  // namespace bench::sparse_product

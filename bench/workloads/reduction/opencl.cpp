#include "peers/opencl.hpp"
#include "workloads/reduction/job.hpp"

namespace bench::reduction {
namespace {

constexpr const char* source = R"(
__kernel __attribute__((reqd_work_group_size(GROUP, 1, 1)))
void peer(__global const float* restrict values, __global float* restrict sums) {
  __local float partial[GROUP];
  const size_t lid = get_local_id(0), first = get_group_id(0) * GROUP * PER_ITEM + lid;
  float sum = values[first];
  UNROLL for (int k = 1; k < PER_ITEM; ++k) sum += values[first + k * GROUP];
  partial[lid] = sum;
  barrier(CLK_LOCAL_MEM_FENCE);
  UNROLL for (int stride = GROUP / 2; stride > 0; stride /= 2) {
    if (lid < stride) partial[lid] += partial[lid + stride];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (lid == 0) sums[get_group_id(0)] = partial[0];
})";

void launch(const Job& job, opencl::Loops loops) {
  static const std::string text =
      opencl::define("GROUP", group_size) + opencl::define("PER_ITEM", values_per_item) + source;
  opencl::launch(text, loops, {{job.groups, 1}, {group_size, 1}}, job.values, job.sums);
}

const bool added = opencl::add_peers<Job, launch>();

}  // namespace
}  // namespace bench::reduction

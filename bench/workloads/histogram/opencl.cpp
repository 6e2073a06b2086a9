#include "peers/opencl.hpp"
#include "workloads/histogram/job.hpp"

namespace bench::histogram {
namespace {

constexpr const char* source = R"(
__kernel __attribute__((reqd_work_group_size(GROUP, 1, 1)))
void peer(__global const uchar* restrict bytes, __global uint* restrict totals) {
  __local uint counts[GROUP];
  const size_t lid = get_local_id(0), first = get_group_id(0) * GROUP * PER_ITEM + lid;
  counts[lid] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  UNROLL for (int k = 0; k < PER_ITEM; ++k) atomic_inc(&counts[bytes[first + k * GROUP]]);
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_add(&totals[lid], counts[lid]);
})";

void launch(const Job& job, opencl::Loops loops) {
  static const std::string text =
      opencl::define("GROUP", group_size) + opencl::define("PER_ITEM", bytes_per_item) + source;
  opencl::launch(text, loops, {{job.groups, 1}, {group_size, 1}}, job.bytes, job.totals);
}

const bool added = opencl::add_peers<Job, launch>();

}  // namespace
}  // namespace bench::histogram

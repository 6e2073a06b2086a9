#include "peers/opencl.hpp"
#include "workloads/nbody/job.hpp"

namespace bench::nbody {
namespace {

constexpr const char* source = R"(
__kernel __attribute__((reqd_work_group_size(GROUP, 1, 1)))
void peer(__global const float4* restrict bodies, __global float* restrict acceleration, int count) {
  __local float4 tile[GROUP];
  const size_t i = get_global_id(0), lid = get_local_id(0);
  const float4 self = bodies[i];
  float ax = 0, ay = 0, az = 0;
  for (int first = 0; first < count; first += GROUP) {
    tile[lid] = bodies[first + lid];
    barrier(CLK_LOCAL_MEM_FENCE);
    UNROLL_BY_8 for (int k = 0; k < GROUP; ++k) {
      const float4 other = tile[k];
      const float dx = other.x - self.x, dy = other.y - self.y, dz = other.z - self.z;
      const float inverse = 1 / sqrt(SOFTENING + dx * dx + dy * dy + dz * dz);
      const float pull = other.w * inverse * inverse * inverse;
      ax += dx * pull;
      ay += dy * pull;
      az += dz * pull;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  acceleration[3 * i] = ax;
  acceleration[3 * i + 1] = ay;
  acceleration[3 * i + 2] = az;
})";

void launch(const Job& job, opencl::Loops loops) {
  static const std::string text =
      opencl::define("GROUP", group_size) + opencl::define("SOFTENING", softening) + source;
  opencl::launch(text, loops, {{job.count / group_size, 1}, {group_size, 1}}, job.bodies, job.acceleration,
                 job.count);
}

const bool added = opencl::add_peers<Job, launch>();

}  // namespace
}  // namespace bench::nbody

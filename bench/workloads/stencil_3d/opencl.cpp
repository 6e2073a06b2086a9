#include "peers/opencl.hpp"
#include "workloads/stencil_3d/job.hpp"

namespace bench::stencil_3d {
namespace {

// There is a group for each row of all but the outer planes.
constexpr const char* source = R"(
__kernel void peer(__global const float* restrict in, __global float* restrict out, uint side) {
  const size_t x = get_local_id(0), y = get_group_id(0) % side, plane = (size_t)side * side;
  const size_t i = plane + get_group_id(0) * side + x;
  if (y == 0 || y == side - 1 || x == 0 || x == side - 1) return;
  out[i] = OWN * in[i] + NEIGHBOUR * (in[i - plane] + in[i + plane] + in[i - side] + in[i + side] + in[i - 1] +
                                      in[i + 1]);
})";

void launch(const Job& job) {
  static const std::string text =
      opencl::define("OWN", own_weight) + opencl::define("NEIGHBOUR", neighbour_weight) + source;
  opencl::launch(text, opencl::Loops::as_written, {{(job.planes - 2) * job.side, 1}, {job.side, 1}}, job.in,
                 job.out, job.side);
}

const bool added = add_peer(PEER_LABEL, PEER_RIVAL, launch);

}  // namespace
}  // namespace bench::stencil_3d

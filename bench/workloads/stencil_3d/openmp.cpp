#include "peers/peer.hpp"
#include "workloads/stencil_3d/job.hpp"

namespace bench::stencil_3d {
namespace {

void launch(const Job& job) {
  const float* in = job.in;
  float* out = job.out;
  const long side = job.side, plane = side * side;
#pragma omp parallel for schedule(static) collapse(2)
  for (long z = 1; z < job.planes - 1; ++z) {
    for (long y = 1; y < side - 1; ++y) {
      const long start = z * plane + y * side;
#pragma omp simd
      for (long i = start + 1; i < start + side - 1; ++i) {
        out[i] = own_weight * in[i] + neighbour_weight * (in[i - plane] + in[i + plane] + in[i - side] +
                                                          in[i + side] + in[i - 1] + in[i + 1]);
      }
    }
  }
}

const bool added = add_peer(PEER_LABEL, PEER_RIVAL, launch);

}  // namespace
}  // namespace bench::stencil_3d

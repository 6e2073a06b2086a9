#include "peers/peer.hpp"
#include "workloads/stencil/job.hpp"

namespace bench::stencil {
namespace {

void launch(const Job& job) {
  const float* in = job.in;
  float* out = job.out;
  const long side = job.side;
#pragma omp parallel for schedule(static)
  for (long y = 1; y < side - 1; ++y) {
#pragma omp simd
    for (long i = y * side + 1; i < (y + 1) * side - 1; ++i) {
      out[i] = own_weight * in[i] + neighbour_weight * (in[i - side] + in[i + side] + in[i - 1] + in[i + 1]);
    }
  }
}

const bool added = add_peer(PEER_LABEL, PEER_RIVAL, launch);

}  // namespace
}  // namespace bench::stencil

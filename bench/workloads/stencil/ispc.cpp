#include "peers/ispc.hpp"
#include "workloads/stencil/job.hpp"

extern "C" void IN_VARIANT(stencil_row)(const float* from, float* to, int side, float own_weight,
                                        float neighbour_weight);

namespace bench::stencil {
namespace {

void launch(const Job& job) {
#pragma omp parallel for schedule(static)
  for (int y = 1; y < job.side - 1; ++y) {
    const int start = y * job.side;
    IN_VARIANT(stencil_row)(job.in + start, job.out + start, job.side, own_weight, neighbour_weight);
  }
}

const bool added = add_ispc_peer(launch);

}  // namespace
}  // namespace bench::stencil

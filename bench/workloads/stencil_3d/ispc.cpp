#include "peers/ispc.hpp"
#include "workloads/stencil_3d/job.hpp"

extern "C" void IN_VARIANT(stencil_3d_row)(const float* from, float* to, int side, float own_weight,
                                           float neighbour_weight);

namespace bench::stencil_3d {
namespace {

void launch(const Job& job) {
#pragma omp parallel for schedule(static) collapse(2)
  for (int z = 1; z < job.planes - 1; ++z) {
    for (int y = 1; y < job.side - 1; ++y) {
      const int start = (z * job.side + y) * job.side;
      IN_VARIANT(stencil_3d_row)(job.in + start, job.out + start, job.side, own_weight, neighbour_weight);
    }
  }
}

const bool added = add_ispc_peer(launch);

}  // namespace
}  // namespace bench::stencil_3d

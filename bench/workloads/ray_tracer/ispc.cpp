#include "peers/ispc.hpp"
#include "workloads/ray_tracer/job.hpp"

extern "C" void IN_VARIANT(trace_row)(const void* spheres, int count, float* image, int row, int side);

namespace bench::ray_tracer {
namespace {

void launch(const Job& job) {
#pragma omp parallel for schedule(dynamic)
  for (int row = 0; row < job.side; ++row)
    IN_VARIANT(trace_row)(job.spheres, job.count, job.image, row, job.side);
}

const bool added = add_ispc_peer(launch);

}  // namespace
}  // namespace bench::ray_tracer

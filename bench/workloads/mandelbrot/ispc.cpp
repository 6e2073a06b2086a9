#include "peers/ispc.hpp"
#include "workloads/mandelbrot/job.hpp"

extern "C" void IN_VARIANT(mandelbrot_row)(int* row, int side, float left, float pixel, float cy, int limit);

namespace bench::mandelbrot {
namespace {

void launch(const Job& job) {
#pragma omp parallel for schedule(dynamic)
  for (int row = 0; row < job.side; ++row) {
    const int start = row * job.side;
    const float cy = job.top + static_cast<float>(row) * job.pixel;
    IN_VARIANT(mandelbrot_row)(job.steps + start, job.side, job.left, job.pixel, cy, job.limit);
  }
}

const bool added = add_ispc_peer(launch);

}  // namespace
}  // namespace bench::mandelbrot

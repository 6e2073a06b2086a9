#include "workloads/mandelbrot/formula.hpp"
#include "workloads/mandelbrot/job.hpp"

namespace bench::mandelbrot {
namespace {

void launch(const Job& job) {
#pragma omp parallel for schedule(dynamic) firstprivate(job)
  for (int row = 0; row < job.side; ++row) {
    const int start = row * job.side;
    const float cy = job.top + static_cast<float>(row) * job.pixel;
#pragma omp simd
    for (int column = 0; column < job.side; ++column) {
      job.steps[start + column] =
          plain_steps(job.left + static_cast<float>(column) * job.pixel, cy, job.limit);
    }
  }
}

const bool added = add_peer(PEER_LABEL, PEER_RIVAL, launch);

}  // namespace
}  // namespace bench::mandelbrot

#include "workloads/ray_tracer/formula.hpp"
#include "workloads/ray_tracer/job.hpp"

namespace bench::ray_tracer {
namespace {

void launch(const Job& job) {
  const auto* spheres = static_cast<const plain::Sphere*>(job.spheres);
  auto* image = reinterpret_cast<plain::Vec*>(job.image);
  const float pixel = 1 / static_cast<float>(job.side);
#pragma omp parallel for schedule(dynamic) firstprivate(job)
  for (int row = 0; row < job.side; ++row) {
#pragma omp simd
    for (int column = 0; column < job.side; ++column) {
      image[row * job.side + column] = plain::trace(spheres, job.count, row, column, pixel);
    }
  }
}

const bool added = add_peer(PEER_LABEL, PEER_RIVAL, launch);

}  // namespace
}  // namespace bench::ray_tracer

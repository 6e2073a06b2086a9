#include "peers/ispc.hpp"
#include "workloads/binomial_tree/job.hpp"

extern "C" void IN_VARIANT(binomial_puts)(const float* spot, const float* strikes, const float* years,
                                          float* price, float rate, float volatility, int steps, int count);

namespace bench::binomial_tree {
namespace {

void launch(const Job& job) {
  constexpr int chunk = 64;
#pragma omp parallel for schedule(static)
  for (int i = 0; i < job.count; i += chunk) {
    IN_VARIANT(binomial_puts)(job.spot + i, job.strike + i, job.years + i, job.price + i, job.rate,
                              job.volatility, job.steps, chunk);
  }
}

const bool added = add_ispc_peer(launch);

}  // namespace
}  // namespace bench::binomial_tree

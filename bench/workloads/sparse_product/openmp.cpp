#include "peers/peer.hpp"
#include "workloads/sparse_product/job.hpp"

namespace bench::sparse_product {
namespace {

void launch(const Job& job) {
#pragma omp parallel for schedule(static) firstprivate(job)
  for (int row = 0; row < job.rows; ++row) {
    float sum = 0;
    for (int k = job.starts[row]; k < job.starts[row + 1]; ++k) sum += job.values[k] * job.x[job.columns[k]];
    job.y[row] = sum;
  }
}

const bool added = add_peer(PEER_LABEL, PEER_RIVAL, launch);

}  // namespace
}  // namespace bench::sparse_product

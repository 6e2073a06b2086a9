#include "peers/peer.hpp"
#include "workloads/triad/job.hpp"

namespace bench::triad {
namespace {

void launch(const Job& job) {
#pragma omp parallel for simd schedule(simd : static) firstprivate(job)
  for (int i = 0; i < job.items; ++i) job.a[i] = job.b[i] + job.scale * job.c[i];
}

const bool added = add_peer(PEER_LABEL, PEER_RIVAL, launch);

}  // namespace
}  // namespace bench::triad

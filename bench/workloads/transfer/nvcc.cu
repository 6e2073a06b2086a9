#include "peers/cuda.cuh"
#include "workloads/transfer/job.hpp"

namespace bench::transfer {
namespace {

template <Rival rival>
void copy(const Job<rival>& job) {
  check(cudaMemcpy(job.to, job.from, job.bytes, cudaMemcpyDefault));
}

const bool added = add_peer("cudaMemcpy, pinned", Rival::pinned_copy, copy<Rival::pinned_copy>) &&
                   add_peer("cudaMemcpy, pageable", Rival::pageable_copy, copy<Rival::pageable_copy>);

}  // namespace
}  // namespace bench::transfer

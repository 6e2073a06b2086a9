#include <cstring>

#include "peers/parallel_sort.hpp"
#include "peers/peer.hpp"
#include "workloads/algorithms/job.hpp"

namespace bench::algorithms {
namespace {

// Many sums at once, so that no addition waits for another and only memory sets the pace.
void read_all(const SumJob<false>& job) {
  constexpr int width = 64;
  float sums[width] = {};
#pragma omp parallel for schedule(static) reduction(+ : sums[ : width])
  for (int first = 0; first < job.items; first += width) {
#pragma omp simd
    for (int k = 0; k < width; ++k) sums[k] += job.in[first + k];
  }
  *job.total = 0;
  for (const float sum : sums) *job.total += sum;
}

void copy_by_loop(const CopyJob& job) {
#pragma omp parallel for simd schedule(simd : static) firstprivate(job)
  for (int i = 0; i < job.items; ++i) job.out[i] = job.in[i];
}

void copy_by_memcpy(const CopyJob& job) {
#pragma omp parallel
  {
    const std::int64_t threads = omp_get_num_threads(), thread = omp_get_thread_num();
    const std::int64_t first = job.items * thread / threads, last = job.items * (thread + 1) / threads;
    std::memcpy(job.out + first, job.in + first, (last - first) * sizeof(float));
  }
}

// It is std::sort on each core, and then a merge.
void sort(const SortJob<false>& job) {
  std::memcpy(job.out, job.in, job.items * sizeof(std::uint32_t));
  __gnu_parallel::sort(job.out, job.out + job.items);
}

const bool added = add_peer("OpenMP read", Rival::bandwidth, read_all) &&
                   add_peer("OpenMP copy", Rival::bandwidth, copy_by_loop) &&
                   add_peer("memcpy on each core", Rival::bandwidth, copy_by_memcpy) &&
                   add_peer("libstdc++'s parallel std::sort", Rival::library, sort);

}  // namespace
}  // namespace bench::algorithms

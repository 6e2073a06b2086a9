#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>

#include "peers/cuda.cuh"
#include "workloads/algorithms/job.hpp"

namespace bench::algorithms {
namespace {

// CUB's working memory is kept between calls, as Isokern's pool keeps its own.
template <class Call>
void with_memory(Call call) {
  static void* memory = nullptr;
  static std::size_t capacity = 0;
  std::size_t bytes = 0;
  check(call(nullptr, bytes));
  if (bytes > capacity) {
    check(cudaFree(memory));
    check(cudaMalloc(&memory, capacity = bytes));
  }
  check(call(memory, bytes));
}

void sum(const SumJob<true>& job) {
  with_memory([&](void* memory, std::size_t& bytes) {
    return cub::DeviceReduce::Sum(memory, bytes, job.in, job.total, job.items);
  });
}

void scan(const ScanJob& job) {
  with_memory([&](void* memory, std::size_t& bytes) {
    return cub::DeviceScan::InclusiveSum(memory, bytes, job.in, job.out, job.items);
  });
}

void sort(const SortJob<true>& job) {
  with_memory([&](void* memory, std::size_t& bytes) {
    return cub::DeviceRadixSort::SortKeys(memory, bytes, job.in, job.out, job.items);
  });
}

const bool added = add_peer("CUB", Rival::library, sum) && add_peer("CUB", Rival::library, scan) &&
                   add_peer("CUB", Rival::library, sort);

}  // namespace
}  // namespace bench::algorithms

#include "peers/cuda.cuh"
#include "workloads/hash_table/job.hpp"

namespace bench::hash_table {
namespace {

// With `whole`, one swap of 64 bits writes the value too.
template <bool whole>
__global__ void kernel(const std::uint32_t* __restrict__ keys, Slot* __restrict__ slots, int bits) {
  const std::uint32_t i = blockIdx.x * blockDim.x + threadIdx.x, key = keys[i], mask = (1U << bits) - 1;
  std::uint32_t place = key * multiplier >> (32 - bits);
  if (whole) {
    using Word = unsigned long long;
    while (atomicCAS(reinterpret_cast<Word*>(slots + place), 0, Word{i} << 32 | key) != 0)
      place = (place + 1) & mask;
  } else {
    auto* halves = reinterpret_cast<uint2*>(slots);
    while (atomicCAS(&halves[place].x, 0, key) != 0) place = (place + 1) & mask;
    halves[place].y = i;
  }
}

template <bool whole>
void launch(const Job& job) {
  check(cudaMemsetAsync(job.slots, 0, sizeof(Slot) << job.bits));
  kernel<whole><<<job.count / block_size, block_size>>>(job.keys, job.slots, job.bits);
}

const bool added = add_peer(PEER_LABEL, PEER_RIVAL, launch<false>) &&
                   add_peer(PEER_LABEL ", 64-bit swaps", PEER_RIVAL, launch<true>);

}  // namespace
}  // namespace bench::hash_table

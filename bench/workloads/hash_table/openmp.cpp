#include <atomic>

#include "peers/peer.hpp"
#include "peers/space.hpp"
#include "workloads/hash_table/job.hpp"

namespace bench::hash_table {
namespace {

// A swap waits for its cache miss, and lets no other begin. So the slot of a key `Ahead` is fetched early.
template <int Ahead>
void launch(const Job& job) {
  host_space().fill(job.slots, 0, sizeof(Slot) << job.bits);
  const std::uint32_t mask = (1U << job.bits) - 1;
#pragma omp parallel for schedule(static) firstprivate(job)
  for (int i = 0; i < job.count; ++i) {
    const auto first_place = [&](int k) { return job.keys[k] * multiplier >> (32 - job.bits); };
    if (Ahead > 0 && i + Ahead < job.count) __builtin_prefetch(job.slots + first_place(i + Ahead), 1);
    for (std::uint32_t place = first_place(i);; place = (place + 1) & mask) {
      Slot none = 0;
      const Slot entry = static_cast<Slot>(i) << 32 | job.keys[i];
      if (std::atomic_ref(job.slots[place]).compare_exchange_strong(none, entry, std::memory_order_relaxed))
        break;
    }
  }
}

const bool added = add_peer(PEER_LABEL, PEER_RIVAL, launch<0>) &&
                   add_peer(PEER_LABEL ", prefetching", PEER_RIVAL, launch<16>);

}  // namespace
}  // namespace bench::hash_table

#pragma once

#include <array>
#include <atomic>

#include "isokern/c/runtime.h"

namespace isokern::runtime {

class Counters {
 public:
  void add(ik_counter counter, std::uint64_t amount = 1) {
    counts_[counter].fetch_add(amount, std::memory_order_relaxed);
  }
  std::uint64_t get(ik_counter counter) const {
    return static_cast<std::size_t>(counter) < counts_.size()
               ? counts_[counter].load(std::memory_order_relaxed)
               : 0;
  }

 private:
  std::array<std::atomic<std::uint64_t>, IK_COUNT_CACHE_HITS + 1> counts_{};
};

inline constinit Counters process_counters;

}  // namespace isokern::runtime

// Counts each value of a byte. A group counts in shared memory, and adds to the totals once.
#pragma once

#include <cstdint>
#include <isokern/isokern.hpp>

namespace examples::histogram {

namespace ik = isokern;

constexpr int bins = 256, group_size = bins, bytes_per_item = 64;
constexpr int bytes_per_group = group_size * bytes_per_item;

// Adds to the totals. The bytes come in whole groups.
inline void count(ik::View<const std::uint8_t> bytes, ik::View<std::uint32_t> totals) {
  auto counts = ik::shared<std::uint32_t, bins>();
  auto local = ik::local_index(), first = ik::group_index() * bytes_per_group + local;
  counts[local] = 0;
  ik::barrier();
  for (auto k : ik::range(bytes_per_item)) ik::atomic_add(counts.ref(bytes[first + k * group_size]), 1);
  ik::barrier();
  ik::atomic_add(totals.ref(local), counts[local]);
}

}  // namespace examples::histogram

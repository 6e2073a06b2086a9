#include "backends/interp/registers.hpp"

#include <algorithm>
#include <map>
#include <tuple>

namespace isokern::backends::interp {

std::vector<std::uint32_t> assign_registers(const std::vector<Lifetime>& lifetimes, std::uint64_t& end) {
  // At one step, registers are taken before any is freed, so a result never partly overlaps an operand.
  std::vector<std::tuple<std::size_t, bool, std::size_t>> events;
  for (std::size_t index = 0; index < lifetimes.size(); ++index) {
    if (lifetimes[index].first > lifetimes[index].last) continue;
    events.emplace_back(lifetimes[index].first, false, index);
    events.emplace_back(lifetimes[index].last, true, index);
  }
  std::ranges::sort(events);

  std::vector<std::uint32_t> offsets(lifetimes.size());
  std::map<std::uint32_t, std::vector<std::uint32_t>> free_by_size;
  for (const auto& [step, frees, index] : events) {
    std::vector<std::uint32_t>& free = free_by_size[lifetimes[index].bytes];
    if (frees) {
      free.push_back(offsets[index]);
    } else if (free.empty()) {
      offsets[index] = static_cast<std::uint32_t>(end);
      end += lifetimes[index].bytes;
    } else {
      offsets[index] = free.back();
      free.pop_back();
    }
  }
  return offsets;
}

}  // namespace isokern::backends::interp

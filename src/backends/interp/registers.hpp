#pragma once

#include <cstdint>
#include <vector>

namespace isokern::backends::interp {

// The steps, first and last included, over which a register must keep its contents.
struct Lifetime {
  std::size_t first = SIZE_MAX, last = 0;
  std::uint32_t bytes = 0;
};

// Gives each register an offset at or after `end`, and moves `end` past them all. Registers whose lifetimes
// do not touch may share one, the most recently freed first, since that is still in the cache.
std::vector<std::uint32_t> assign_registers(const std::vector<Lifetime>& lifetimes, std::uint64_t& end);

}  // namespace isokern::backends::interp

// What a launch shows to be true, and a kernel may be specialised on.
#pragma once

#include <cstring>

#include "ir/module.hpp"
#include "isokern/c/plugin.h"

namespace isokern::passes {

// A launch is small if its grid and its i64 arguments are within small_number, and its arrays within
// small_array_bytes. An index into one of them then fits in 32 bits, even after a small_displacement.
inline constexpr std::int64_t small_number = (std::int64_t{1} << 30) + (1 << 20);
inline constexpr std::int64_t small_displacement = 1 << 20;
inline constexpr std::int64_t small_array_bytes = (std::int64_t{1} << 31) - 4 * small_displacement;

struct LaunchFacts {
  bool disjoint = true;  // as in ik_backend_launch
  bool small = true;

  bool operator==(const LaunchFacts&) const = default;
};

class FactFinder {
 public:
  explicit FactFinder(const ir::Function& kernel) {
    const ir::ParameterLayout layout(kernel);
    for (std::size_t i = 0; i < kernel.parameters.size(); ++i) {
      if (kernel.type(kernel.parameters[i].value) == ir::Type::i64)
        number_offsets_.push_back(layout.offsets[i]);
    }
  }

  LaunchFacts facts_of(const ik_backend_launch& launch) const {
    bool small = launch.largest_array <= small_array_bytes;
    for (const std::uint64_t extent : launch.grid) small = small && extent <= small_number;
    for (const std::uint32_t offset : number_offsets_) {
      std::int64_t number = 0;
      std::memcpy(&number, static_cast<const char*>(launch.parameters) + offset, sizeof number);
      small = small && number >= -small_number && number <= small_number;
    }
    return {launch.disjoint != 0, small};
  }

 private:
  std::vector<std::uint32_t> number_offsets_;
};

}  // namespace isokern::passes

// The algorithm of examples/kernels/histogram.hpp.
#pragma once

#include <cstdint>

namespace bench::histogram {

constexpr int bins = 256, group_size = bins, bytes_per_item = 64;

struct Job {
  const std::uint8_t* bytes;
  std::uint32_t* totals;
  int groups;
};

}  // namespace bench::histogram

// Sums and scans of floats, and sorts of 32-bit keys. `OnGpu` says whose memory the pointers are.
#pragma once

#include <cstdint>

namespace bench::algorithms {

template <bool OnGpu>
struct SumJob {
  const float* in;
  float* total;
  int items;
};

struct ScanJob {
  const float* in;
  float* out;
  int items;
};

// No scan on the host can beat a copy.
struct CopyJob : ScanJob {};

template <bool OnGpu>
struct SortJob {
  const std::uint32_t* in;
  std::uint32_t* out;
  int items;
};

}  // namespace bench::algorithms

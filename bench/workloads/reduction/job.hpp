// The algorithm of examples/kernels/reduction.hpp. OpenCL C 1.2 has no shuffles, so its tree goes all the
// way.
#pragma once

namespace bench::reduction {

constexpr int group_size = 256, values_per_item = 8;

struct Job {
  const float* values;
  float* sums;
  int groups;
};

}  // namespace bench::reduction

// The algorithm of examples/kernels/transpose.hpp, on a square matrix.
#pragma once

namespace bench::transpose {

constexpr int tile_size = 32, group_rows = 8;

struct Job {
  const float* in;
  float* out;
  int side;
};

}  // namespace bench::transpose

// The algorithm of examples/kernels/nbody.hpp.
#pragma once

namespace bench::nbody {

constexpr int group_size = 256;
constexpr float softening = 0.01f;

struct Job {
  const void* bodies;   // x, y, z and mass
  float* acceleration;  // x, y and z
  int count;
};

}  // namespace bench::nbody

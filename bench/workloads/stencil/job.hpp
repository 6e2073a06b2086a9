// One step of heat diffusion over a square, from each cell and its four neighbours. The edge is not written.
#pragma once

namespace bench::stencil {

constexpr float own_weight = 0.6f, neighbour_weight = 0.1f;

struct Job {
  const float* in;
  float* out;
  int side;
};

}  // namespace bench::stencil

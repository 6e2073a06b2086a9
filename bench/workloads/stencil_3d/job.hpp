// One step of heat diffusion through a block, from each cell and its six neighbours. The faces are not
// written.
#pragma once

namespace bench::stencil_3d {

constexpr float own_weight = 0.4f, neighbour_weight = 0.1f;

struct Job {
  const float* in;
  float* out;
  int planes, side;
};

}  // namespace bench::stencil_3d

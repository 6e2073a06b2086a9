// For g++ and nvcc.
#pragma once

#include "peers/peer.hpp"

namespace bench::mandelbrot {

PEER_FUNCTION int plain_steps(float cx, float cy, int limit) {
  float x = 0, y = 0;
  int steps = 0;
  for (; steps < limit; ++steps) {
    if (x * x + y * y > 4) break;
    const float next_x = x * x - y * y + cx;
    y = 2 * x * y + cy;
    x = next_x;
  }
  return steps;
}

}  // namespace bench::mandelbrot

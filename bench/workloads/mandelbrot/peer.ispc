#include "peers/variant.h"

export void IN_VARIANT(mandelbrot_row)(uniform int row[], uniform int side, uniform float left, uniform float pixel,
                                       uniform float cy, uniform int limit) {
  foreach (column = 0 ... side) {
    const float cx = left + column * pixel;
    float x = 0, y = 0;
    int steps = 0;
    for (; steps < limit; ++steps) {
      if (x * x + y * y > 4) break;
      // Lanes that have escaped may go on computing, which saves blending their old values back in.
      unmasked {
        const float next_x = x * x - y * y + cx;
        y = 2 * x * y + cy;
        x = next_x;
      }
    }
    row[column] = steps;
  }
}

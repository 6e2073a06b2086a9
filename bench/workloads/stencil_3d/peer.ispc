#include "peers/variant.h"

// `from` and `to` point at the start of the row.
export void IN_VARIANT(stencil_3d_row)(const uniform float from[], uniform float to[], uniform int side,
                                       uniform float own_weight, uniform float neighbour_weight) {
  const uniform int plane = side * side;
  foreach (x = 1 ... side - 1) {
    to[x] = own_weight * from[x] + neighbour_weight * (from[x - plane] + from[x + plane] + from[x - side] +
                                                       from[x + side] + from[x - 1] + from[x + 1]);
  }
}

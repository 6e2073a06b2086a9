#include "peers/variant.h"

export void IN_VARIANT(convolve_row)(const uniform uint8 from[], uniform uint8 to[], const uniform int8 weights[],
                                     uniform int side) {
  for (uniform int first = 0; first < side; first += programCount) {
    int sum = 128;
#pragma unroll
    for (uniform int k = 0; k < 25; ++k) {
      const uniform uint8* uniform tap = from + k / 5 * (side + 4) + k % 5 + first;
      sum += (uniform int)weights[k] * (int)tap[programIndex];
    }
    to[first + programIndex] = (uint8)clamp(sum >> 8, (uniform int)0, (uniform int)255);
  }
}

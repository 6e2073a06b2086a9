#include "peers/variant.h"

export void IN_VARIANT(triad)(uniform float a[], const uniform float b[], const uniform float c[],
                              uniform float scale, uniform int count) {
  foreach (i = 0 ... count) {
    a[i] = b[i] + scale * c[i];
  }
}

// Its stores bypass the cache, so `a` is not read before it is written. `a` must be aligned.
export void IN_VARIANT(streaming_triad)(uniform float a[], const uniform float b[], const uniform float c[],
                                        uniform float scale, uniform int count) {
  uniform int i = 0;
  for (; i + programCount <= count; i += programCount) {
    streaming_store(a + i, b[i + programIndex] + scale * c[i + programIndex]);
  }
  foreach (rest = i ... count) {
    a[rest] = b[rest] + scale * c[rest];
  }
  memory_barrier();
}

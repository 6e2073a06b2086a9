#include "peers/variant.h"

export void IN_VARIANT(triad)(uniform float a[], const uniform float b[], const uniform float c[],
                              uniform float scale, uniform int count) {
  foreach (i = 0 ... count) {
    a[i] = b[i] + scale * c[i];
  }
}

#include "peers/variant.h"

export void IN_VARIANT(sparse_across_rows)(const uniform int starts[], const uniform int columns[],
                                           const uniform float values[], const uniform float x[], uniform float y[],
                                           uniform int rows) {
  foreach (row = 0 ... rows) {
    const int end = starts[row + 1];
    float sum = 0;
    for (int k = starts[row]; k < end; ++k) sum += values[k] * x[columns[k]];
    y[row] = sum;
  }
}

export void IN_VARIANT(sparse_along_rows)(const uniform int starts[], const uniform int columns[],
                                          const uniform float values[], const uniform float x[], uniform float y[],
                                          uniform int rows) {
  for (uniform int row = 0; row < rows; ++row) {
    float sum = 0;
    foreach (k = starts[row] ... starts[row + 1]) sum += values[k] * x[columns[k]];
    y[row] = reduce_add(sum);
  }
}

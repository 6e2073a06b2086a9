// y = A x, for a square matrix in compressed rows. Rows differ in length, and their columns lie in a band.
#pragma once

namespace bench::sparse_product {

struct Job {
  const int *starts, *columns;  // a row's entries end where the next row's start
  const float *values, *x;
  float* y;
  int rows, entries;
};

}  // namespace bench::sparse_product

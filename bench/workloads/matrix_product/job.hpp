// The algorithm of examples/kernels/matrix_product.hpp, on square matrices.
#pragma once

namespace bench::matrix_product {

constexpr int tile_size = 16;

struct Job {
  const float *a, *b;
  float* c;
  int side;
};

}  // namespace bench::matrix_product

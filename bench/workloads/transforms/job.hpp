// Products of square f32 matrices, and batches of complex f32 FFTs.
#pragma once

namespace bench::transforms {

template <bool OnGpu>
struct ProductJob {
  const float *a, *b;
  float* c;
  int side;
};

struct FftJob {
  const float* in;
  float* out;
  int length, batch;
};

}  // namespace bench::transforms

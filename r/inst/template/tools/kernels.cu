// After a change, run this in the package's folder, and keep the result with your sources:
//   isokern bind --lang r tools/kernels.cu -o R/kernels.R

// The mean of each element and those before it, `width` in all if there are that many.
__global__ void window_mean(const double* x, int count, int width, double* means) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= count) return;
  const int taken = min(width, static_cast<int>(i) + 1);
  double total = 0;
  for (int k = 0; k < taken; ++k) total += x[i - k];
  means[i] = total / taken;
}

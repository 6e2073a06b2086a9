// module_test.cpp loads these from the .ikm file that `isokern compile` makes.
struct Line {
  float slope;
  double offset;
};

__constant__ unsigned bias = 5;

__global__ void evaluate(double* y, const float* x, Line line, unsigned count, bool negate) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) y[i] = (negate ? -1 : 1) * (line.slope * x[i] + line.offset);
}

extern "C" __global__ void reverse_rows(int* values) {
  extern __shared__ int row[];
  int* const mine = values + blockIdx.y * blockDim.x + threadIdx.x;
  row[threadIdx.x] = *mine;
  __syncthreads();
  *mine = row[blockDim.x - 1 - threadIdx.x] + bias;
}

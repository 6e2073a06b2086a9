#include "offset.h"

__device__ int result;

__global__ void compute() {
  const int terms[] = {TERMS};
  result = (terms[0] + terms[1]) * FACTOR + offset;
}

int on_device() {
  compute<<<1, 1>>>();
  int value = 0;
  cudaMemcpyFromSymbol(&value, result, sizeof value);
  return value;
}

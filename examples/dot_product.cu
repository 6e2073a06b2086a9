// Ordinary CUDA C++, which nvcc compiles too. With isokern-cc it runs on any device.
#include <cstdio>
#include <vector>

constexpr int block_size = 256;

__global__ void dot_product(const int* a, const int* b, int count, int* total) {
  __shared__ int sums[block_size];
  int sum = 0;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x)
    sum += a[i] * b[i];
  sums[threadIdx.x] = sum;
  for (int half = block_size / 2; half > 0; half /= 2) {
    __syncthreads();
    if (threadIdx.x < half) sums[threadIdx.x] += sums[threadIdx.x + half];
  }
  if (threadIdx.x == 0) atomicAdd(total, sums[0]);
}

int* upload(const std::vector<int>& values) {
  int* device = nullptr;
  cudaMalloc(&device, values.size() * sizeof(int));
  cudaMemcpy(device, values.data(), values.size() * sizeof(int), cudaMemcpyHostToDevice);
  return device;
}

int main() {
  const int count = 1000000;
  int* a = upload(std::vector<int>(count, 2));
  int* b = upload(std::vector<int>(count, 3));
  int* total = upload({0});
  dot_product<<<64, block_size>>>(a, b, count, total);

  int result = 0;
  cudaMemcpy(&result, total, sizeof result, cudaMemcpyDeviceToHost);
  for (int* memory : {a, b, total}) cudaFree(memory);
  if (const cudaError_t error = cudaGetLastError(); error != cudaSuccess) {
    std::fprintf(stderr, "%s\n", cudaGetErrorString(error));
    return 1;
  }
  std::printf("dot product: %d\n", result);
}

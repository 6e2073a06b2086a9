// The host's compiler is the reference: one function runs there and in a kernel.
#pragma once

#include "support.cuh"

template <class Function>
__global__ void evaluate(Function function, long long* results, int count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) results[i] = function(i);
}

template <class Function>
std::vector<long long> on_device(int count, Function function) {
  const DeviceVector<long long> results(count);
  evaluate<<<(count + 31) / 32, 32>>>(function, results.data(), count);
  return results.to_host();
}

template <class Function>
void check_on_both_sides(int count, Function function) {
  std::vector<long long> expected;
  for (int i = 0; i < count; ++i) expected.push_back(function(i));
  CHECK_EQ(on_device(count, function), expected);
}

using Results = std::vector<long long>;

// The driver's own launch, with nothing around it.
#include <cuda.h>
#include <dlfcn.h>

#include "peers/cuda.cuh"
#include "workloads/launch/job.hpp"

namespace bench::launch {
namespace {

__global__ void kernel(float* __restrict__ a, const float* __restrict__ b, const float* __restrict__ c,
                       float scale, int items) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < items) a[i] = b[i] + scale * c[i];
}

// Opened at run time, so that the benchmark starts on a machine with no driver.
struct Driver {
  Driver() {
    check(cudaGetFuncBySymbol(&function, reinterpret_cast<const void*>(kernel)));
    check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    launch = reinterpret_cast<decltype(launch)>(dlsym(dlopen("libcuda.so.1", RTLD_NOW), "cuLaunchKernel"));
  }

  decltype(&cuLaunchKernel) launch;
  cudaFunction_t function;
  cudaStream_t stream;
};

template <bool on_own_stream>
void launch_raw(const Job& job) {
  static const Driver driver;
  Job copy = job;
  void* arguments[] = {&copy.a, &copy.b, &copy.c, &copy.scale, &copy.items};
  const CUresult status = driver.launch(driver.function, blocks_to_cover(job.items), 1, 1, block_size, 1, 1,
                                        0, on_own_stream ? driver.stream : nullptr, arguments, nullptr);
  if (status != CUDA_SUCCESS) throw std::runtime_error("cuLaunchKernel gave " + std::to_string(status));
}

const bool added = add_peer("cuLaunchKernel, default stream", Rival::driver_launch, launch_raw<false>) &&
                   add_peer("cuLaunchKernel, own stream", Rival::driver_launch, launch_raw<true>);

}  // namespace
}  // namespace bench::launch

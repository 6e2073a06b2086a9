// Devices, launches, errors, streams and events.
#include <algorithm>
#include <cstdlib>
#include <thread>

#include "support.cuh"

#define SUCCEEDS(...) CHECK_EQ(__VA_ARGS__, cudaSuccess)
#define FAILS(error, ...) (CHECK_EQ(__VA_ARGS__, error), CHECK_EQ(cudaGetLastError(), error))

namespace {

using Ints = std::vector<int>;

__global__ void append(int* number, int digit) { *number = 10 * *number + digit; }
__global__ void __launch_bounds__(96) bounded(int* number) { *number = 1; }
__global__ void insist(int value) {
  if (value != 1) __trap();
}

__global__ void swap_pair(int* pair, bool through_shared) {
  extern __shared__ int dynamic[];
  __shared__ int fixed[4];
  fixed[threadIdx.x] = pair[threadIdx.x];
  if (through_shared) dynamic[threadIdx.x] = pair[threadIdx.x];
  __syncthreads();
  pair[threadIdx.x] = through_shared ? dynamic[1 - threadIdx.x] : fixed[1 - threadIdx.x];
}

cudaDeviceProp properties() {
  cudaDeviceProp found;
  SUCCEEDS(cudaGetDeviceProperties(&found, 0));
  return found;
}

struct Stream {
  explicit Stream(unsigned flags) { SUCCEEDS(cudaStreamCreateWithFlags(&handle, flags)); }
  ~Stream() { cudaStreamDestroy(handle); }
  operator cudaStream_t() const { return handle; }
  cudaStream_t handle = nullptr;
};

// It is destroyed after the driver has shut down, which the fake one reports if it is then called.
struct LateOwner {
  ~LateOwner() {
    if (memory == nullptr) return;
    const cudaError_t set = cudaMemset(memory, 0, 1);
    if ((set != cudaSuccess && set != cudaErrorCudartUnloading) || cudaFree(memory) != cudaSuccess ||
        cudaStreamDestroy(stream) != cudaSuccess || cudaDeviceReset() != cudaSuccess)
      std::abort();
  }
  char* memory = nullptr;
  cudaStream_t stream = nullptr;
} late_owner;

}  // namespace

CUDA_TEST(RuntimeLaunch, DevicesAreNumberedAndDescribed) {
  int count = 0, warp = 0;
  SUCCEEDS(cudaGetDeviceCount(&count));
  FAILS(cudaErrorInvalidDevice, cudaSetDevice(count));
  FAILS(cudaErrorInvalidDevice, cudaSetDevice(-1));
  SUCCEEDS(cudaDeviceGetAttribute(&warp, cudaDevAttrWarpSize, count - 1));
  CHECK_EQ(warp, 32);
  size_t available = 0, total = 0;
  SUCCEEDS(cudaMemGetInfo(&available, &total));
  CHECK(available > 0 && available <= total && total == properties().totalGlobalMem);
}

CUDA_TEST(RuntimeLaunch, EachDeviceHasItsOwnMemory) {
  int count = 0;
  SUCCEEDS(cudaGetDeviceCount(&count));
  if (count < 2 || device_backend() != "cuda") SKIP("it needs two GPUs");
  const DeviceVector<int> first(Ints{1});
  SUCCEEDS(cudaSetDevice(1));
  const DeviceVector<int> second(1);
  append<<<1, 1>>>(first.data(), 9);
  const cudaError_t foreign = cudaGetLastError();
  cudaMemcpyPeer(second.data(), 1, first.data(), 0, sizeof(int));
  append<<<1, 1>>>(second.data(), 2);
  SUCCEEDS(cudaSetDevice(0));
  CHECK_EQ(foreign, cudaErrorInvalidValue);
  CHECK_EQ(second.to_host(), Ints{12});
}

CUDA_TEST(RuntimeLaunch, ABadConfigurationIsTheThreadsLastErrorOnce) {
  const DeviceVector<int> number(1);
  for (const dim3 block : {dim3(0), dim3(2048), dim3(64, 64), dim3(1, 1, 128)}) {
    append<<<1, block>>>(number.data(), 1);
    SUCCEEDS(cudaDeviceSynchronize());
    cudaError_t elsewhere = cudaErrorUnknown;
    std::thread([&] { elsewhere = cudaGetLastError(); }).join();
    SUCCEEDS(elsewhere);
    FAILS(cudaErrorInvalidConfiguration, cudaPeekAtLastError());
    SUCCEEDS(cudaGetLastError());
  }
  append<<<dim3(1, 65536), 1>>>(number.data(), 1);
  CHECK_EQ(std::string(cudaGetErrorName(cudaGetLastError())), "cudaErrorInvalidConfiguration");
  FAILS(cudaErrorInvalidDeviceFunction, cudaLaunchKernel(properties, 1, 1, nullptr));
  CHECK_EQ(number.to_host(), Ints{0});
}

CUDA_TEST(RuntimeLaunch, DynamicSharedMemoryIsOptionalAndLimited) {
  const DeviceVector<int> pair(Ints{1, 2});
  swap_pair<<<1, 2>>>(pair.data(), false);
  append<<<1, 1, 100>>>(pair.data(), 3);
  CHECK_EQ(pair.to_host(), Ints{23, 1});

  cudaFuncAttributes attributes;
  SUCCEEDS(cudaFuncGetAttributes(&attributes, swap_pair));
  CHECK_EQ(attributes.sharedSizeBytes, 16);
  const int usual = attributes.maxDynamicSharedSizeBytes;
  CHECK_EQ(usual + 16, properties().sharedMemPerBlock);
  swap_pair<<<1, 2, usual + 1>>>(pair.data(), true);
  CHECK_EQ(cudaGetLastError(), cudaErrorInvalidValue);

  const int most = static_cast<int>(properties().sharedMemPerBlockOptin) - 16;
  FAILS(cudaErrorInvalidValue,
        cudaFuncSetAttribute(swap_pair, cudaFuncAttributeMaxDynamicSharedMemorySize, most + 1));
  SUCCEEDS(cudaFuncSetAttribute(swap_pair, cudaFuncAttributeMaxDynamicSharedMemorySize, most));
  swap_pair<<<1, 2, most>>>(pair.data(), true);
  CHECK_EQ(pair.to_host(), Ints{1, 23});
  SUCCEEDS(cudaFuncSetAttribute(swap_pair, cudaFuncAttributeMaxDynamicSharedMemorySize, usual));
}

CUDA_TEST(RuntimeLaunch, OccupancyFallsWithSharedMemory) {
  const cudaDeviceProp device = properties();
  int grid = 0, block = 0, light = 0, heavy = 0, none = 1;
  SUCCEEDS(cudaOccupancyMaxPotentialBlockSize(&grid, &block, append));
  CHECK(block % 32 == 0 && block <= device.maxThreadsPerBlock);
  CHECK_EQ(grid * block, device.multiProcessorCount * device.maxThreadsPerMultiProcessor);
  SUCCEEDS(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&light, append, 32, 0));
  SUCCEEDS(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&heavy, append, 32, device.sharedMemPerBlock));
  SUCCEEDS(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&none, append, 32, device.sharedMemPerBlock + 1));
  CHECK_EQ(light, device.maxBlocksPerMultiProcessor);
  const size_t each = device.sharedMemPerBlock + device.reservedSharedMemPerBlock;
  CHECK_EQ(heavy, std::min<size_t>(light, device.sharedMemPerMultiprocessor / each));
  CHECK_EQ(none, 0);
}

CUDA_TEST(RuntimeLaunch, LaunchBoundsLimitTheBlock) {
  int grid = 0, block = 0;
  SUCCEEDS(cudaOccupancyMaxPotentialBlockSize(&grid, &block, bounded));
  CHECK(block == 96 || block == 64);  // an H100 holds more threads in blocks of 64
  const DeviceVector<int> number(1);
  bounded<<<1, 97>>>(number.data());
  CHECK_EQ(cudaGetLastError(), cudaErrorInvalidValue);
  CHECK_EQ(number.to_host(), Ints{0});
}

CUDA_TEST(RuntimeLaunch, AFailedAssertionSticksUntilTheDeviceIsReset) {
  int* memory = nullptr;
  SUCCEEDS(cudaMalloc(&memory, sizeof(int)));
  insist<<<1, 1>>>(1);
  SUCCEEDS(cudaDeviceSynchronize());
  insist<<<1, 1>>>(2);
  const std::vector<cudaError_t> seen{cudaDeviceSynchronize(), cudaGetLastError(), cudaGetLastError(),
                                      cudaMemset(memory, 0, sizeof(int))};
  const std::string text = cudaGetErrorString(seen[0]);
  SUCCEEDS(cudaDeviceReset());
  SUCCEEDS(cudaGetLastError());
  CHECK_EQ(seen, std::vector<cudaError_t>(4, cudaErrorAssert));
  CHECK(text.find("insist") != std::string::npos);
  FAILS(cudaErrorInvalidValue, cudaFree(memory));
}

CUDA_TEST(RuntimeStreams, BlockingStreamsTakeTurnsWithTheDefaultOne) {
  const DeviceVector<int> number(1);
  const Stream first(cudaStreamDefault);
  append<<<1, 1>>>(number.data(), 1);
  append<<<1, 1, 0, first>>>(number.data(), 2);
  append<<<1, 1>>>(number.data(), 3);
  {
    const Stream brief(cudaStreamDefault);
    append<<<1, 1, 0, brief>>>(number.data(), 4);
  }
  append<<<1, 1>>>(number.data(), 5);
  append<<<1, 1, 0, first>>>(number.data(), 6);
  CHECK_EQ(number.to_host(), Ints{123456});
}

CUDA_TEST(RuntimeStreams, EventsOrderOtherStreamsAndHostFunctionsSeeTheResult) {
  const Stream first(cudaStreamNonBlocking), second(cudaStreamNonBlocking);
  int *number = nullptr, *pinned = nullptr;
  cudaEvent_t event;
  SUCCEEDS(cudaEventCreate(&event, cudaEventDisableTiming));
  SUCCEEDS(cudaMallocHost(&pinned, 2 * sizeof(int)));
  SUCCEEDS(cudaMallocAsync(&number, sizeof(int), first));
  SUCCEEDS(cudaMemsetAsync(number, 0, sizeof(int), first));
  append<<<1, 1, 0, first>>>(number, 1);
  SUCCEEDS(cudaEventRecord(event, first));
  SUCCEEDS(cudaStreamWaitEvent(second, event));
  append<<<1, 1, 0, second>>>(number, 2);
  SUCCEEDS(cudaMemcpyAsync(pinned, number, sizeof(int), cudaMemcpyDeviceToHost, second));
  SUCCEEDS(cudaLaunchHostFunc(
      second, [](void* data) { static_cast<int*>(data)[1] = *static_cast<int*>(data); }, pinned));
  SUCCEEDS(cudaFreeAsync(number, second));
  SUCCEEDS(cudaStreamSynchronize(second));
  CHECK_EQ(pinned[1], 12);
  SUCCEEDS(cudaFreeHost(pinned));
  float milliseconds = 0;
  FAILS(cudaErrorInvalidResourceHandle, cudaEventElapsedTime(&milliseconds, event, event));
  SUCCEEDS(cudaEventDestroy(event));
  FAILS(cudaErrorInvalidResourceHandle, cudaEventRecord(event));
}

CUDA_TEST(RuntimeStreams, PollingEndsAndIsNoError) {
  const DeviceVector<int> number(1);
  cudaStream_t stream;
  cudaEvent_t start, end;
  SUCCEEDS(cudaStreamCreateWithPriority(&stream, cudaStreamDefault, -1));
  SUCCEEDS(cudaEventCreate(&start));
  SUCCEEDS(cudaEventCreate(&end));
  SUCCEEDS(cudaEventRecord(start, stream));
  append<<<1, 1, 0, stream>>>(number.data(), 7);
  SUCCEEDS(cudaEventRecord(end, stream));
  while (cudaStreamQuery(stream) == cudaErrorNotReady) SUCCEEDS(cudaPeekAtLastError());
  SUCCEEDS(cudaEventQuery(end));
  float milliseconds = -1;
  SUCCEEDS(cudaEventElapsedTime(&milliseconds, start, end));
  CHECK(milliseconds >= 0);
  for (cudaEvent_t event : {start, end}) SUCCEEDS(cudaEventDestroy(event));
  SUCCEEDS(cudaStreamDestroy(stream));
  FAILS(cudaErrorInvalidResourceHandle, cudaStreamSynchronize(stream));
  FAILS(cudaErrorInvalidResourceHandle, cudaStreamDestroy(nullptr));
  CHECK_EQ(number.to_host(), Ints{7});
}

CUDA_TEST(RuntimeStreams, AStaticDestructorMayFreeWhatIsLeft) {
  SUCCEEDS(cudaFree(nullptr));
  // A later reset would free both, so they are made as the process ends.
  CHECK_EQ(std::atexit([] {
             if (cudaMalloc(&late_owner.memory, 1) != cudaSuccess ||
                 cudaStreamCreate(&late_owner.stream) != cudaSuccess ||
                 cudaMemsetAsync(late_owner.memory, 0, 1, late_owner.stream) != cudaSuccess)
               std::abort();
           }),
           0);
}

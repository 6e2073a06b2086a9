// A stand-in for libcuda.so.1 that runs PTX on the host. It prints each misuse to standard error, after
// "fake CUDA: ", because its caller may drop the result.
//
//   FAKE_CUDA_GPUS           compute capabilities, such as "3.5,9.0,9.0-prohibited", or "none"; default 9.0.
//                            A "9.0-full" looks usable, but its context does not open
//   FAKE_CUDA_MEMORY         each GPU's bytes; default 1 GiB
//   FAKE_CUDA_VERSION        the driver's; default 12040
//   FAKE_CUDA_INIT_ERROR     what cuInit gives
//   FAKE_CUDA_COMPILE_ERROR  while it is set, compiling fails with this log
//   FAKE_CUDA_MISCOMPILE     while it is set, a module's first f32 product becomes a sum
//   FAKE_CUDA_SKIP_KERNELS   launches are checked and counted, but not run
//   FAKE_CUDA_NO_PINNING     while it is set, no host memory can be pinned
//   FAKE_CUDA_PTX_DIR        receives each distinct PTX text
#pragma once

#include <cstddef>
#include <cstdint>

struct FakeCudaCounts {
  std::uint64_t allocated_bytes, failed_allocations, uploads, downloads;
  std::uint64_t compilations, loaded_modules, launches, threads, pending_commands, contexts;
};

#pragma GCC visibility push(default)
extern "C" {

// Of one GPU.
void fake_cuda_count(int gpu, FakeCudaCounts* counts);
// Makes the call of that number from now, or with `stays` all from it on, give the result. 0 is none. Calls
// that only let go of something are not counted. Gives how many were still to go of an earlier plan.
std::uint64_t fake_cuda_fail_call(std::uint64_t number, int result, int stays);
// Every later call is a misuse. The driver's own exit handler does the same.
void fake_cuda_shut_down();

int cuInit(unsigned flags);
int cuDriverGetVersion(int* version);
int cuGetErrorName(int result, const char** name);
int cuGetErrorString(int result, const char** words);
int cuDeviceGetCount(int* count);
int cuDeviceGet(int* device, int ordinal);
int cuDeviceGetName(char* name, int size, int device);
int cuDeviceGetAttribute(int* value, int attribute, int device);
int cuDeviceTotalMem_v2(std::size_t* bytes, int device);

int cuDevicePrimaryCtxRetain(void** context, int device);
int cuCtxGetCurrent(void** context);
int cuCtxPushCurrent_v2(void* context);
int cuCtxPopCurrent_v2(void** context);
int cuCtxSynchronize();
int cuPointerGetAttribute(void* value, int attribute, std::uint64_t address);
int cuStreamCreate(void** stream, unsigned flags);
int cuStreamSynchronize(void* stream);
int cuStreamQuery(void* stream);
int cuStreamWaitEvent(void* stream, void* event, unsigned flags);
int cuEventCreate(void** event, unsigned flags);
int cuEventRecord(void* event, void* stream);
int cuEventSynchronize(void* event);
int cuEventQuery(void* event);
int cuEventElapsedTime(float* milliseconds, void* start, void* end);

int cuMemAlloc_v2(std::uint64_t* address, std::size_t size);
int cuMemHostAlloc(void** memory, std::size_t size, unsigned flags);
int cuMemAllocManaged(std::uint64_t* address, std::size_t size, unsigned flags);
int cuMemHostRegister_v2(void* memory, std::size_t size, unsigned flags);
int cuMemHostGetDevicePointer_v2(std::uint64_t* address, void* memory, unsigned flags);
int cuMemHostUnregister(void* memory);
int cuMemFreeHost(void* memory);
int cuMemGetInfo_v2(std::size_t* available, std::size_t* total);
int cuMemcpyAsync(std::uint64_t to, std::uint64_t from, std::size_t size, void* stream);
int cuMemFree_v2(std::uint64_t address);
int cuMemsetD8Async(std::uint64_t address, unsigned char value, std::size_t size, void* stream);
int cuMemcpyHtoDAsync_v2(std::uint64_t address, const void* source, std::size_t size, void* stream);
int cuMemcpyDtoHAsync_v2(void* destination, std::uint64_t address, std::size_t size, void* stream);

int cuModuleLoadDataEx(void** module, const void* image, unsigned option_count, int* options, void** values);
int cuModuleUnload(void* module);
int cuModuleGetFunction(void** function, void* module, const char* name);
int cuFuncGetAttribute(int* value, int attribute, void* function);
int cuFuncSetAttribute(void* function, int attribute, int value);
int cuLaunchKernel(void* function, unsigned grid_x, unsigned grid_y, unsigned grid_z, unsigned block_x,
                   unsigned block_y, unsigned block_z, unsigned shared_bytes, void* stream, void** arguments,
                   void** extra);
}
#pragma GCC visibility pop

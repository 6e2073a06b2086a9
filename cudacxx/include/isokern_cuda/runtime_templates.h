// The C++ overloads of the runtime API: typed pointers, variables by name, and kernels without a cast.
#pragma once

#include "../cuda_runtime_api.h"

#ifdef __cplusplus
namespace isokern_cuda {

template <class T>
void** untyped_result(T** pointer) {
  return static_cast<void**>(const_cast<void*>(static_cast<const void*>(pointer)));
}

template <class T>
const void* symbol_of(const T& variable) {
  return const_cast<const void*>(static_cast<const volatile void*>(__builtin_addressof(variable)));
}

template <class T>
const void* entry_of(T* kernel) {
  return reinterpret_cast<const void*>(kernel);
}

struct FixedSharedBytes {
  size_t bytes;
  size_t operator()(int) const { return bytes; }
};

}  // namespace isokern_cuda

template <class T>
cudaError_t cudaMalloc(T** pointer, size_t size) {
  return cudaMalloc(isokern_cuda::untyped_result(pointer), size);
}

template <class T>
cudaError_t cudaMallocPitch(T** pointer, size_t* pitch, size_t width, size_t height) {
  return cudaMallocPitch(isokern_cuda::untyped_result(pointer), pitch, width, height);
}

template <class T>
cudaError_t cudaMallocManaged(T** pointer, size_t size, unsigned flags = cudaMemAttachGlobal) {
  return cudaMallocManaged(isokern_cuda::untyped_result(pointer), size, flags);
}

template <class T>
cudaError_t cudaMallocAsync(T** pointer, size_t size, cudaStream_t stream) {
  return cudaMallocAsync(isokern_cuda::untyped_result(pointer), size, stream);
}

template <class T>
cudaError_t cudaHostAlloc(T** pointer, size_t size, unsigned flags) {
  return cudaHostAlloc(isokern_cuda::untyped_result(pointer), size, flags);
}

template <class T>
cudaError_t cudaMallocHost(T** pointer, size_t size, unsigned flags = cudaHostAllocDefault) {
  return cudaHostAlloc(pointer, size, flags);
}

template <class T>
cudaError_t cudaHostGetDevicePointer(T** on_device, void* on_host, unsigned flags) {
  return cudaHostGetDevicePointer(isokern_cuda::untyped_result(on_device), on_host, flags);
}

template <class T>
cudaError_t cudaGetSymbolAddress(void** pointer, const T& variable) {
  return cudaGetSymbolAddress(pointer, isokern_cuda::symbol_of(variable));
}

template <class T>
cudaError_t cudaGetSymbolSize(size_t* size, const T& variable) {
  return cudaGetSymbolSize(size, isokern_cuda::symbol_of(variable));
}

template <class T>
cudaError_t cudaMemcpyToSymbol(const T& variable, const void* from, size_t size, size_t offset = 0,
                               cudaMemcpyKind kind = cudaMemcpyHostToDevice) {
  return cudaMemcpyToSymbol(isokern_cuda::symbol_of(variable), from, size, offset, kind);
}

template <class T>
cudaError_t cudaMemcpyFromSymbol(void* to, const T& variable, size_t size, size_t offset = 0,
                                 cudaMemcpyKind kind = cudaMemcpyDeviceToHost) {
  return cudaMemcpyFromSymbol(to, isokern_cuda::symbol_of(variable), size, offset, kind);
}

template <class T>
cudaError_t cudaMemcpyToSymbolAsync(const T& variable, const void* from, size_t size, size_t offset = 0,
                                    cudaMemcpyKind kind = cudaMemcpyHostToDevice,
                                    cudaStream_t stream = nullptr) {
  return cudaMemcpyToSymbolAsync(isokern_cuda::symbol_of(variable), from, size, offset, kind, stream);
}

template <class T>
cudaError_t cudaMemcpyFromSymbolAsync(void* to, const T& variable, size_t size, size_t offset = 0,
                                      cudaMemcpyKind kind = cudaMemcpyDeviceToHost,
                                      cudaStream_t stream = nullptr) {
  return cudaMemcpyFromSymbolAsync(to, isokern_cuda::symbol_of(variable), size, offset, kind, stream);
}

inline cudaError_t cudaEventCreate(cudaEvent_t* event, unsigned flags) {
  return cudaEventCreateWithFlags(event, flags);
}

template <class Kernel>
cudaError_t cudaLaunchKernel(Kernel* kernel, dim3 grid, dim3 block, void** arguments, size_t shared_bytes = 0,
                             cudaStream_t stream = nullptr) {
  return cudaLaunchKernel(isokern_cuda::entry_of(kernel), grid, block, arguments, shared_bytes, stream);
}

template <class Kernel>
cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, Kernel* kernel) {
  return cudaFuncGetAttributes(attributes, isokern_cuda::entry_of(kernel));
}

template <class Kernel>
cudaError_t cudaFuncSetAttribute(Kernel* kernel, cudaFuncAttribute attribute, int value) {
  return cudaFuncSetAttribute(isokern_cuda::entry_of(kernel), attribute, value);
}

template <class Kernel>
cudaError_t cudaFuncSetCacheConfig(Kernel* kernel, cudaFuncCache preference) {
  return cudaFuncSetCacheConfig(isokern_cuda::entry_of(kernel), preference);
}

template <class Kernel>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, Kernel kernel, int block_size,
                                                          size_t shared_bytes) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, isokern_cuda::entry_of(kernel), block_size,
                                                       shared_bytes);
}

template <class Kernel>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, Kernel kernel, int block_size,
                                                                   size_t shared_bytes, unsigned flags) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, isokern_cuda::entry_of(kernel),
                                                                block_size, shared_bytes, flags);
}

// Of the block sizes that keep the most threads at work, this gives the largest. Both results are 0 if none
// fits.
template <class SharedBytesFor, class Kernel>
cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMem(int* least_grid, int* block_size, Kernel kernel,
                                                           SharedBytesFor shared_bytes_for, int limit = 0) {
  if (least_grid == nullptr || block_size == nullptr || limit < 0) return cudaErrorInvalidValue;
  int device = 0, multiprocessors = 0;
  cudaFuncAttributes attributes;
  cudaError_t error = cudaGetDevice(&device);
  if (error == cudaSuccess)
    error = cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, device);
  if (error == cudaSuccess) error = cudaFuncGetAttributes(&attributes, kernel);
  if (error != cudaSuccess) return error;
  if (limit == 0 || limit > attributes.maxThreadsPerBlock) limit = attributes.maxThreadsPerBlock;

  int best_size = 0, best_blocks = 0;
  for (int size = limit; size > 0; size = (size - 1) / 32 * 32) {
    int blocks = 0;
    error = cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, size, shared_bytes_for(size));
    if (error != cudaSuccess) return error;
    if (blocks * size <= best_blocks * best_size) continue;
    best_size = size;
    best_blocks = blocks;
  }
  *least_grid = best_blocks * multiprocessors;
  *block_size = best_size;
  return cudaSuccess;
}

template <class Kernel>
cudaError_t cudaOccupancyMaxPotentialBlockSize(int* least_grid, int* block_size, Kernel kernel,
                                               size_t shared_bytes = 0, int limit = 0) {
  return cudaOccupancyMaxPotentialBlockSizeVariableSMem(least_grid, block_size, kernel,
                                                        isokern_cuda::FixedSharedBytes{shared_bytes}, limit);
}
#endif

// How many blocks a multiprocessor holds at once, estimated from its threads, blocks and shared memory.
// Registers are not counted: the driver chooses them, and only when it compiles a launch.
#pragma once

#include "driver_types.h"

enum cudaOccError { CUDA_OCC_SUCCESS, CUDA_OCC_ERROR_INVALID_INPUT, CUDA_OCC_ERROR_UNKNOWN_DEVICE };
enum cudaOccCacheConfig { CACHE_PREFER_NONE, CACHE_PREFER_SHARED, CACHE_PREFER_L1, CACHE_PREFER_EQUAL };

struct cudaOccDeviceProp {
  cudaOccDeviceProp() = default;
  cudaOccDeviceProp(const cudaDeviceProp& device)
      : maxThreadsPerBlock(device.maxThreadsPerBlock),
        maxThreadsPerMultiprocessor(device.maxThreadsPerMultiProcessor),
        maxBlocksPerMultiprocessor(device.maxBlocksPerMultiProcessor),
        warpSize(device.warpSize),
        numSms(device.multiProcessorCount),
        sharedMemPerMultiprocessor(device.sharedMemPerMultiprocessor),
        reservedSharedMemPerBlock(device.reservedSharedMemPerBlock) {}

  int maxThreadsPerBlock = 0, maxThreadsPerMultiprocessor = 0, maxBlocksPerMultiprocessor = 32;
  int warpSize = 0, numSms = 0;
  size_t sharedMemPerMultiprocessor = 0, reservedSharedMemPerBlock = 0;
};

struct cudaOccFuncAttributes {
  cudaOccFuncAttributes() = default;
  cudaOccFuncAttributes(const cudaFuncAttributes& kernel)
      : maxThreadsPerBlock(kernel.maxThreadsPerBlock),
        sharedSizeBytes(kernel.sharedSizeBytes),
        maxDynamicSharedSizeBytes(static_cast<size_t>(kernel.maxDynamicSharedSizeBytes)) {}

  int maxThreadsPerBlock = 0;
  size_t sharedSizeBytes = 0, maxDynamicSharedSizeBytes = 0;
};

struct cudaOccDeviceState {
  cudaOccCacheConfig cacheConfig = CACHE_PREFER_NONE;
};

struct cudaOccResult {
  int activeBlocksPerMultiprocessor;
};

// Hemi calls these two.
inline int __occDivideRoundUp(int value, int unit) { return (value + unit - 1) / unit; }
inline int __occRoundUp(int value, int unit) { return __occDivideRoundUp(value, unit) * unit; }

inline cudaOccError cudaOccSMemAllocationGranularity(int* bytes, const cudaOccDeviceProp* device) {
  if (bytes == nullptr || device == nullptr) return CUDA_OCC_ERROR_INVALID_INPUT;
  *bytes = 256;
  return CUDA_OCC_SUCCESS;
}

inline cudaOccError cudaOccMaxActiveBlocksPerMultiprocessor(cudaOccResult* result,
                                                            const cudaOccDeviceProp* device,
                                                            const cudaOccFuncAttributes* kernel,
                                                            const cudaOccDeviceState*, int block_size,
                                                            size_t shared_bytes) {
  if (result == nullptr || device == nullptr || kernel == nullptr || block_size <= 0 || device->warpSize <= 0)
    return CUDA_OCC_ERROR_INVALID_INPUT;
  int& blocks = result->activeBlocksPerMultiprocessor = 0;
  if (block_size > device->maxThreadsPerBlock || block_size > kernel->maxThreadsPerBlock ||
      shared_bytes > kernel->maxDynamicSharedSizeBytes)
    return CUDA_OCC_SUCCESS;
  blocks = __occRoundUp(device->maxThreadsPerMultiprocessor, device->warpSize) /
           __occRoundUp(block_size, device->warpSize);
  if (blocks > device->maxBlocksPerMultiprocessor) blocks = device->maxBlocksPerMultiprocessor;
  const size_t shared = kernel->sharedSizeBytes + shared_bytes + device->reservedSharedMemPerBlock;
  if (shared * static_cast<size_t>(blocks) > device->sharedMemPerMultiprocessor)
    blocks = static_cast<int>(device->sharedMemPerMultiprocessor / shared);
  return CUDA_OCC_SUCCESS;
}

// Of the block sizes that keep the most threads at work, this gives the largest.
inline cudaOccError cudaOccMaxPotentialOccupancyBlockSize(int* least_grid, int* block_size,
                                                          const cudaOccDeviceProp* device,
                                                          const cudaOccFuncAttributes* kernel,
                                                          const cudaOccDeviceState* state,
                                                          size_t shared_bytes = 0) {
  if (least_grid == nullptr || block_size == nullptr || device == nullptr || kernel == nullptr)
    return CUDA_OCC_ERROR_INVALID_INPUT;
  int best_size = 0, best_blocks = 0;
  for (int size = kernel->maxThreadsPerBlock; size > 0; size = (size - 1) / 32 * 32) {
    cudaOccResult fits;
    const cudaOccError error =
        cudaOccMaxActiveBlocksPerMultiprocessor(&fits, device, kernel, state, size, shared_bytes);
    if (error != CUDA_OCC_SUCCESS) return error;
    if (fits.activeBlocksPerMultiprocessor * size <= best_blocks * best_size) continue;
    best_size = size;
    best_blocks = fits.activeBlocksPerMultiprocessor;
  }
  *least_grid = best_blocks * device->numSms;
  *block_size = best_size;
  return CUDA_OCC_SUCCESS;
}

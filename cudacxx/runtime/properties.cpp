// Describes any device in CUDA's terms.
#include <algorithm>
#include <cstdio>

#include "device.hpp"

namespace isokern::cudart {

cudaDeviceProp properties_of(const Device& device) {
  const ik_device_info& info = device.info;
  const auto fact = [&](ik_device_fact which, std::uint64_t otherwise = 0) {
    const std::uint64_t told = device.fact(which);
    return static_cast<int>(told != 0 ? told : otherwise);
  };
  cudaDeviceProp made{};
  std::snprintf(made.name, sizeof made.name, "%s", info.description);
  // Other devices have the features of the GPU that isokern-cc compiles for.
  const int capability = fact(IK_FACT_COMPUTE_CAPABILITY, 70);
  made.major = capability / 10;
  made.minor = capability % 10;
  made.multiProcessorCount = fact(IK_FACT_PROCESSORS, 1);
  made.clockRate = fact(IK_FACT_CLOCK_KHZ, 1'000'000);  // programs divide by it
  made.warpSize = 32;

  const auto threads = static_cast<int>(info.group_items);
  made.maxThreadsPerBlock = made.maxThreadsDim[0] = made.maxThreadsDim[1] = threads;
  made.maxThreadsDim[2] = std::min(threads, 64);
  made.maxGridSize[0] = INT_MAX;
  made.maxGridSize[1] = made.maxGridSize[2] = 0xffff;
  made.maxThreadsPerMultiProcessor = fact(IK_FACT_PROCESSOR_ITEMS, 2 * info.group_items);
  made.maxBlocksPerMultiProcessor = fact(IK_FACT_PROCESSOR_GROUPS, 16);
  made.regsPerBlock = made.regsPerMultiprocessor = 64 << 10;

  made.sharedMemPerBlock = std::min<std::size_t>(info.shared_bytes, 48 << 10);
  made.sharedMemPerBlockOptin = info.shared_bytes;
  made.sharedMemPerMultiprocessor = fact(IK_FACT_PROCESSOR_SHARED_BYTES, info.shared_bytes);
  made.reservedSharedMemPerBlock = fact(IK_FACT_RESERVED_SHARED_BYTES);
  made.totalGlobalMem = device.fact(IK_FACT_TOTAL_BYTES);
  made.totalConstMem = 64 << 10;
  made.memPitch = INT_MAX;
  made.textureAlignment = 256;  // programs align their own buffers by it
  made.memoryClockRate = fact(IK_FACT_MEMORY_CLOCK_KHZ);
  made.memoryBusWidth = fact(IK_FACT_MEMORY_BUS_BITS);
  made.l2CacheSize = fact(IK_FACT_CACHE_BYTES);

  made.integrated = made.pageableMemoryAccess = info.memory_bytes == 0 ? 1 : 0;
  made.canMapHostMemory = fact(IK_FACT_MAPS_HOST_MEMORY);
  made.concurrentManagedAccess = fact(IK_FACT_CONCURRENT_MANAGED);
  made.canUseHostPointerForRegisteredMem = made.concurrentManagedAccess;
  made.unifiedAddressing = made.managedMemory = made.hostRegisterSupported = made.memoryPoolsSupported = 1;
  // Work overlaps only on a GPU that can copy from the host's memory by itself.
  made.deviceOverlap = made.asyncEngineCount = made.concurrentKernels =
      made.integrated == 0 ? made.canMapHostMemory : 0;
  return made;
}

}  // namespace isokern::cudart

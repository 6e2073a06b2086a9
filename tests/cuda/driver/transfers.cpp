// Allocating, filling and copying memory.
#include <cstdlib>

#include "cuda/driver/driver.hpp"

using namespace fake_cuda;

int cuMemAlloc_v2(std::uint64_t* address, std::size_t size) {
  return serve([&] {
    Gpu& gpu = current_gpu();
    require(size != 0, invalid_value, "an allocation cannot be empty");
    if (size > memory_capacity() - gpu.counts.allocated_bytes) {
      ++gpu.counts.failed_allocations;
      return out_of_memory;
    }
    *address = gpu.memory.allocate(size);
    gpu.counts.allocated_bytes += size;
    return success;
  });
}

int cuMemHostAlloc(void** memory, std::size_t size, unsigned flags) {
  return serve([&] {
    require(size != 0 && flags == 0, invalid_value, "the size is 0, or the flags are unknown");
    if (std::getenv("FAKE_CUDA_NO_PINNING") != nullptr) return out_of_memory;
    *memory = current_gpu().pinned.emplace_back(size).data();
    return success;
  });
}

int cuMemFree_v2(std::uint64_t address) {
  return serve([&] {
    Gpu& gpu = current_gpu();
    gpu.finish();
    gpu.counts.allocated_bytes -= gpu.memory.release(address);
  });
}

int cuMemsetD8Async(std::uint64_t address, unsigned char value, std::size_t size, void* stream) {
  return serve([&] { queue_of(stream).fill(current_gpu().memory.bytes_at(address, size), value, size); });
}

// Both copies treat the host's memory as pinned, which a caller's may be: they touch it only later.
int cuMemcpyHtoDAsync_v2(std::uint64_t address, const void* source, std::size_t size, void* stream) {
  return serve([&] {
    queue_of(stream).copy(current_gpu().memory.bytes_at(address, size), source, size);
    ++current_gpu().counts.uploads;
  });
}

int cuMemcpyDtoHAsync_v2(void* destination, std::uint64_t address, std::size_t size, void* stream) {
  return serve([&] {
    queue_of(stream).copy(destination, current_gpu().memory.bytes_at(address, size), size);
    ++current_gpu().counts.downloads;
  });
}

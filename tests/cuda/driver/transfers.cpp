// Allocating, filling and copying memory.
#include <bit>
#include <cstdlib>

#include "cuda/driver/driver.hpp"

using namespace fake_cuda;

namespace {

constexpr unsigned portable_and_mapped = 3;
constexpr std::align_val_t alignment{256};

void map(void* memory, std::size_t size, Mapping how) {
  current_gpu();
  for (Gpu& gpu : driver().gpus) gpu.memory.map(static_cast<std::byte*>(memory), size, how);
}

void unmap(void* memory, Mapping how) {
  current_gpu().finish();
  for (Gpu& gpu : driver().gpus) gpu.memory.unmap(static_cast<std::byte*>(memory), how);
  if (how != Mapping::registered) operator delete(memory, alignment);
}

Result allocate_mapped(void** memory, std::size_t size, Mapping how) {
  if (size > memory_capacity()) return out_of_memory;
  *memory = operator new(size, alignment);
  map(*memory, size, how);
  return success;
}

}  // namespace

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
    require(size != 0 && (flags == 0 || flags == portable_and_mapped), invalid_value,
            "the size is 0, or the flags are unknown");
    if (std::getenv("FAKE_CUDA_NO_PINNING") != nullptr) return out_of_memory;
    if (flags != 0) return allocate_mapped(memory, size, Mapping::pinned);
    *memory = current_gpu().pinned.emplace_back(size).data();
    return success;
  });
}

int cuMemAllocManaged(std::uint64_t* address, std::size_t size, unsigned flags) {
  return serve([&] {
    require(size != 0 && flags == 1, invalid_value, "the size is 0, or the flags are unknown");
    void* memory = nullptr;
    const Result result = allocate_mapped(&memory, size, Mapping::managed);
    *address = std::bit_cast<std::uint64_t>(memory);
    return result;
  });
}

int cuMemHostRegister_v2(void* memory, std::size_t size, unsigned flags) {
  return serve([&] {
    require(size != 0 && flags == portable_and_mapped, invalid_value,
            "the size is 0, or the flags are unknown");
    map(memory, size, Mapping::registered);
  });
}

int cuMemHostGetDevicePointer_v2(std::uint64_t* address, void* memory, unsigned flags) {
  return serve([&] {
    *address = std::bit_cast<std::uint64_t>(memory);
    require(flags == 0 && current_gpu().memory.is_mapped(*address), invalid_value,
            "the memory is not mapped");
  });
}

int cuMemHostUnregister(void* memory) {
  return serve([&] { unmap(memory, Mapping::registered); });
}

int cuMemFreeHost(void* memory) {
  return serve([&] { unmap(memory, Mapping::pinned); });
}

int cuMemGetInfo_v2(std::size_t* available, std::size_t* total) {
  return serve([&] {
    *total = memory_capacity();
    *available = *total - current_gpu().counts.allocated_bytes;
  });
}

int cuMemcpyAsync(std::uint64_t to, std::uint64_t from, std::size_t size, void* stream) {
  return serve([&] {
    Memory& memory = current_gpu().memory;
    queue_of(stream).copy(memory.bytes_at(to, size), memory.bytes_at(from, size), size);
  });
}

int cuMemFree_v2(std::uint64_t address) {
  return serve([&] {
    Gpu& gpu = current_gpu();
    if (gpu.memory.is_mapped(address)) return unmap(std::bit_cast<void*>(address), Mapping::managed);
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

int cuPointerGetAttribute(void* value, int attribute, std::uint64_t address) {
  return serve([&] {
    constexpr int device_ordinal = 9;
    require(attribute == device_ordinal, invalid_value, "only a pointer's device can be queried here");
    const auto& gpus = driver().gpus;
    const auto owner = std::ranges::find_if(gpus, [&](const Gpu& gpu) { return gpu.memory.holds(address); });
    *static_cast<int*>(value) = static_cast<int>(owner - gpus.begin());
    return owner != gpus.end() ? success : invalid_value;
  });
}

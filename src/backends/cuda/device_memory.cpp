// The members of Device for plain memory, and for the facts that its users ask.
#include <bit>

#include "backends/cuda/device.hpp"

namespace isokern::backends::cuda {

void Device::copy(void* queue, std::uint64_t to, std::uint64_t from, std::uint64_t size) {
  const Current current(*this);
  driver_.check(driver_.MemcpyAsync(to, from, size, current.stream(queue)), "copy GPU memory");
}

void Device::fill(void* queue, std::uint64_t address, std::uint8_t byte, std::uint64_t size) {
  const Current current(*this);
  driver_.check(driver_.MemsetD8Async(address, byte, size, current.stream(queue)), "fill GPU memory");
}

void Device::allocate_mapped(ik_memory_kind kind, std::uint64_t size, void** memory) {
  const Current current(*this);
  if (kind == IK_MEMORY_PINNED)
    return driver_.check(driver_.MemHostAlloc(memory, size, portable_and_mapped), "allocate pinned memory");
  DevicePointer address = 0;
  driver_.check(driver_.MemAllocManaged(&address, size, attach_globally), "allocate managed memory");
  *memory = std::bit_cast<void*>(address);
}

void Device::map(void* memory, std::uint64_t size, std::uint64_t* address) {
  const Current current(*this);
  driver_.check(driver_.MemHostRegister(memory, size, portable_and_mapped), "pin memory");
  const int result = driver_.MemHostGetDevicePointer(address, memory, 0);
  if (result != 0) driver_.MemHostUnregister(memory);
  driver_.check(result, "map pinned memory");
}

void Device::release_mapped(ik_memory_kind kind, void* memory) {
  const Current current(*this);
  driver_.check(kind == IK_MEMORY_PINNED    ? driver_.MemFreeHost(memory)
                : kind == IK_MEMORY_MANAGED ? driver_.MemFree(std::bit_cast<DevicePointer>(memory))
                                            : driver_.MemHostUnregister(memory),
                "free mapped memory");
}

void Device::query(ik_device_fact fact, std::uint64_t* value) {
  // An old driver does not know them all.
  const auto ask = [&](Attribute which) {
    int answer = 0;
    *value =
        driver_.DeviceGetAttribute(&answer, which, device_) == 0 ? static_cast<std::uint64_t>(answer) : 0;
  };
  switch (fact) {
    case IK_FACT_CONCURRENT_MANAGED: return ask(Attribute::concurrent_managed_access);
    case IK_FACT_PROCESSORS: return ask(Attribute::multiprocessor_count);
    case IK_FACT_PROCESSOR_ITEMS: return ask(Attribute::multiprocessor_threads);
    case IK_FACT_PROCESSOR_GROUPS: return ask(Attribute::multiprocessor_blocks);
    case IK_FACT_PROCESSOR_SHARED_BYTES: return ask(Attribute::multiprocessor_shared_bytes);
    case IK_FACT_RESERVED_SHARED_BYTES: return ask(Attribute::reserved_shared_bytes);
    case IK_FACT_CLOCK_KHZ: return ask(Attribute::clock_khz);
    case IK_FACT_MEMORY_CLOCK_KHZ: return ask(Attribute::memory_clock_khz);
    case IK_FACT_MEMORY_BUS_BITS: return ask(Attribute::memory_bus_bits);
    case IK_FACT_CACHE_BYTES: return ask(Attribute::cache_bytes);
    case IK_FACT_COMPUTE_CAPABILITY:
      *value = 10 * attribute(Attribute::capability_major) + attribute(Attribute::capability_minor);
      return;
    case IK_FACT_FREE_BYTES: {
      const Current current(*this);
      std::size_t available = 0, total = 0;
      driver_.check(driver_.MemGetInfo(&available, &total), "measure the GPU's free memory");
      *value = available;
      return;
    }
    default: *value = 0;
  }
}

}  // namespace isokern::backends::cuda

// The record of all plain memory in the process, by address.
#pragma once

#include "isokern/c/memory.h"
#include "runtime/devices.hpp"
#include "runtime/storage.hpp"

namespace isokern::runtime {

struct PlainMemory {
  ik_memory_kind kind = IK_MEMORY_UNKNOWN;
  ik_device* device = nullptr;
  std::uint64_t start = 0, size = 0;
  std::uint64_t start_in_kernels = 0;
  // Whether unused bytes follow it, so that the address just past it can belong to nothing else.
  bool is_padded = false;

  // Whether it is in the memory of a device that has its own.
  bool is_remote() const { return kind == IK_MEMORY_DEVICE && !device->space->is_host(); }
  // Whether the driver of this device has made or pinned it on the host.
  bool is_mapped_for(const ik_device& user) const {
    return kind != IK_MEMORY_UNKNOWN && kind != IK_MEMORY_DEVICE && device->backend == user.backend &&
           user.backend->allocate_mapped != nullptr;
  }
};

inline std::uint64_t address_of(const void* pointer) { return reinterpret_cast<std::uintptr_t>(pointer); }

PlainMemory find_plain_memory(std::uint64_t address);

// A pooled buffer that no earlier work still uses, in any queue.
Buffer allocate_idle(ik_device& device, MemorySpace& space, std::uint64_t capacity);

std::uint64_t allocate_plain_memory(ik_device& device, ik_memory_kind kind, std::uint64_t size);
void register_plain_memory(ik_device& device, std::uint64_t address, std::uint64_t size);
std::uint64_t plain_memory_of(ik_device& device, const ik_array& array);
void release_plain_memory(std::uint64_t address);

}  // namespace isokern::runtime

#include "allocations.hpp"

#include <map>

namespace isokern::cudart {
namespace {

struct Allocation {
  Device* device;
  Freeing freeing;
  unsigned flags;
};

struct Allocations {
  std::mutex mutex;
  std::map<void*, Allocation, std::less<>> by_start;
};

void keep(void* pointer, const Allocation& allocation) {
  auto& all = immortal<Allocations>();
  const std::lock_guard lock(all.mutex);
  all.by_start[pointer] = allocation;
}

}  // namespace

ik_memory_info memory_at(const void* pointer) {
  ik_memory_info info{};
  check(ik_memory_find(pointer, &info));
  return info;
}

ik_memory_info require_known(const void* pointer) {
  const ik_memory_info info = memory_at(pointer);
  require(info.kind != IK_MEMORY_UNKNOWN, cudaErrorInvalidValue,
          "a pointer that should be the device's is in none of its allocations");
  return info;
}

void* allocate(Device& device, ik_memory_kind kind, std::size_t size, unsigned flags) {
  if (size == 0) return nullptr;
  void* pointer = nullptr;
  device.check(ik_memory_allocate(device.handle, kind, size, &pointer));
  keep(pointer, {&device, kind == IK_MEMORY_PINNED ? Freeing::pinned : Freeing::device_or_managed, flags});
  return pointer;
}

void register_memory(void* pointer, std::size_t size, unsigned flags) {
  Device& device = working_device();
  const ik_status status = ik_memory_register(device.handle, pointer, size);
  require(status != IK_ERROR_ARRAY_IN_USE, cudaErrorHostMemoryAlreadyRegistered);
  device.check(status);
  keep(pointer, {&device, Freeing::registered, flags});
}

unsigned flags_of(const void* start) {
  auto& all = immortal<Allocations>();
  const std::lock_guard lock(all.mutex);
  const auto found = all.by_start.find(start);
  return found != all.by_start.end() ? found->second.flags : 0;
}

void free_memory(void* pointer, Freeing what) {
  auto& all = immortal<Allocations>();
  std::unique_lock lock(all.mutex);
  const auto found = all.by_start.find(pointer);
  require(found != all.by_start.end() && found->second.freeing == what,
          what == Freeing::registered ? cudaErrorHostMemoryNotRegistered : cudaErrorInvalidValue,
          "the pointer is not the start of a live allocation of that kind");
  Device& device = *found->second.device;
  if (device.is_gone()) return;  // so that a static destructor's check passes
  device.require_working();
  all.by_start.erase(found);
  lock.unlock();
  device.check(ik_memory_release(pointer));
}

void free_all(Device& device) {
  auto& all = immortal<Allocations>();
  const std::lock_guard lock(all.mutex);
  for (auto next = all.by_start.begin(); next != all.by_start.end();) {
    const auto here = next++;
    if (here->second.device == &device) device.check(ik_memory_release(all.by_start.extract(here).key()));
  }
}

}  // namespace isokern::cudart

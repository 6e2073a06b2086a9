#include "runtime/plain_memory.hpp"

#include "ir/type.hpp"
#include "platform/failure.hpp"
#include "platform/fork_safe_mutex.hpp"
#include "platform/process.hpp"
#include "platform/text.hpp"
#include "runtime/snapshot.hpp"

namespace isokern::runtime {
namespace {

constexpr std::uint64_t alignment = 256, largest_size = std::uint64_t{1} << 56;
// Room to align the start. What is left keeps an address a little outside one buffer out of its neighbours.
constexpr std::uint64_t padding = 2 * alignment;

struct Entry {
  PlainMemory memory;
  MemorySpace* pool = nullptr;  // where `buffer` goes back to
  Buffer buffer{};
  std::shared_ptr<Storage> array{};
};

class Entries {
 public:
  PlainMemory find(std::uint64_t address) {
    const std::lock_guard lock(mutex_);
    const auto found = entries_.lower_bound(address);
    if (found == entries_.end()) return {};
    const PlainMemory& memory = found->second.memory;
    return address - memory.start < memory.size + (memory.is_padded ? 1 : 0) ? memory : PlainMemory();
  }

  void add(const Entry& entry) {
    const std::lock_guard lock(mutex_);
    const PlainMemory& added = entry.memory;
    const auto below = entries_.lower_bound(added.start + added.size - 1);
    if (below != entries_.end() && below->first + below->second.memory.size > added.start)
      throw Failure(IK_ERROR_ARRAY_IN_USE, "some of those bytes are plain memory already");
    entries_.emplace(added.start, entry);
  }

  Entry take(std::uint64_t start) {
    const std::lock_guard lock(mutex_);
    auto node = entries_.extract(start);
    if (!node) throw Failure(IK_ERROR_ARGUMENT, "that address is not the start of any plain memory");
    return std::move(node.mapped());
  }

 private:
  platform::ForkSafeMutex mutex_;
  std::map<std::uint64_t, Entry, std::greater<>> entries_;
};

Entries& entries() { return immortal<Entries>(); }

void check_size(std::uint64_t size) {
  if (size == 0) throw Failure(IK_ERROR_ARGUMENT, "plain memory cannot be empty");
  if (size > largest_size) throw Failure(IK_ERROR_OUT_OF_MEMORY, format("no memory has $ bytes", size));
}

void give_back(Entry entry) {
  const PlainMemory& memory = entry.memory;
  const ik_device& device = *memory.device;
  if (entry.pool != nullptr) {
    entry.pool->recycle(std::move(entry.buffer));
  } else if (memory.is_mapped_for(device)) {
    rethrow(device.backend->release_mapped(device.handle, memory.kind, host_pointer(memory.start)));
  }
}

std::uint64_t add_or_give_back(const Entry& entry) {
  try {
    entries().add(entry);
  } catch (...) {
    give_back(entry);
    throw;
  }
  return entry.memory.start;
}

}  // namespace

PlainMemory find_plain_memory(std::uint64_t address) { return entries().find(address); }

Buffer allocate_idle(ik_device& device, MemorySpace& space, std::uint64_t capacity) {
  Buffer buffer = space.allocate_exactly(capacity);
  if (buffer.pending.are_none()) return buffer;
  if (const ik_status status = ik_device_synchronize(&device); status != IK_OK) {
    space.recycle(std::move(buffer));
    throw Failure(status, ik_last_error());
  }
  return {buffer.address, buffer.capacity};
}

std::uint64_t allocate_plain_memory(ik_device& device, ik_memory_kind kind, std::uint64_t size) {
  if (kind != IK_MEMORY_DEVICE && kind != IK_MEMORY_PINNED && kind != IK_MEMORY_MANAGED)
    throw Failure(IK_ERROR_ARGUMENT, "only device, pinned and managed memory can be allocated");
  check_size(size);
  const std::uint64_t capacity = ir::round_up(size, alignment) + padding;
  Entry entry{{kind, &device, 0, size, 0, true}};
  PlainMemory& memory = entry.memory;
  if (memory.is_mapped_for(device)) {
    void* made = nullptr;
    rethrow(device.backend->allocate_mapped(device.handle, kind, capacity, &made));
    memory.start = memory.start_in_kernels = address_of(made);
  } else {
    entry.pool = kind == IK_MEMORY_DEVICE ? device.space : &MemorySpace::host();
    entry.buffer = allocate_idle(device, *entry.pool, capacity);
    memory.start = ir::round_up(entry.buffer.address, alignment);
    if (kind != IK_MEMORY_PINNED || device.space->is_host()) memory.start_in_kernels = memory.start;
  }
  return add_or_give_back(entry);
}

void register_plain_memory(ik_device& device, std::uint64_t address, std::uint64_t size) {
  check_size(size);
  Entry entry{{IK_MEMORY_REGISTERED, &device, address, size, device.space->is_host() ? address : 0}};
  // The record is asked first, since a driver's words for an overlap vary.
  entries().add(entry);
  if (!entry.memory.is_mapped_for(device)) return;
  entries().take(address);
  rethrow(device.backend->map(device.handle, host_pointer(address), size, &entry.memory.start_in_kernels));
  add_or_give_back(entry);
}

std::uint64_t plain_memory_of(ik_device& device, const ik_array& array) {
  check_size(array.size);
  Snapshot::detach_all(array);
  Storage& storage = *array.storage;
  std::unique_lock lock(storage.mutex);
  if (storage.read_guards != 0 || storage.write_guards != 0)
    throw Failure(IK_ERROR_ARRAY_IN_USE, "the host still holds a guard on the array");
  const std::uint64_t address = storage.make_valid(*device.space, {"its address was taken"}) + array.offset;
  storage.note_write(*device.space);
  lock.unlock();
  rethrow(ik_device_synchronize(&device));  // any queue may use the address next
  entries().add(
      {.memory = {IK_MEMORY_DEVICE, &device, address, array.size, address}, .array = array.storage});
  return address;
}

void release_plain_memory(std::uint64_t address) {
  Entry entry = entries().take(address);
  ik_device& device = *entry.memory.device;
  // The driver may be gone, and the system takes the memory back anyway.
  if (!device.space->is_host() && (platform::is_exiting() || !device.space->is_reachable())) return;
  // Any device of the back end may be using mapped memory.
  for (ik_device* user : entry.memory.is_mapped_for(device) ? started_devices() : std::vector{&device}) {
    if (user->backend == device.backend && user->info.usable != 0) rethrow(ik_device_synchronize(user));
  }
  give_back(std::move(entry));
}

}  // namespace isokern::runtime

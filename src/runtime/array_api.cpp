// The arrays of runtime.h.
#include "platform/failure.hpp"
#include "platform/process.hpp"
#include "platform/text.hpp"
#include "runtime/clone.hpp"
#include "runtime/devices.hpp"
#include "runtime/snapshot.hpp"

using namespace isokern;
using namespace isokern::runtime;

struct ik_guard {
  std::shared_ptr<Storage> storage;
  unsigned* count = nullptr;  // which of its counts this is in
};

namespace {

const ik_array& existing(const ik_array* array) {
  if (array == nullptr) throw Failure(IK_ERROR_ARGUMENT, "the array is null, or has been moved from");
  return *array;
}

void give(ik_array** result, const ik_array& array) {
  if (array.size > INT64_MAX) throw Failure(IK_ERROR_ARGUMENT, "an array cannot have 2^63 bytes or more");
  not_null(result, "the result");
  *result = new ik_array(array);
}

}  // namespace

ik_status ik_array_create(uint64_t size, ik_array** array) {
  return catching([&] { give(array, {std::make_shared<Storage>(size), 0, size}); });
}

ik_status ik_array_create_unspecified(uint64_t size, ik_array** array) {
  return catching(
      [&] { give(array, {std::make_shared<Storage>(size, Storage::Contents::unspecified), 0, size}); });
}

ik_status ik_array_wrap(void* memory, uint64_t size, ik_array** array) {
  return catching([&] {
    give(array, {size == 0 ? std::make_shared<Storage>(0)
                           : std::make_shared<Storage>(not_null(memory, "the memory"), size),
                 0, size});
  });
}

ik_status ik_array_slice(ik_array* whole, uint64_t offset, uint64_t size, ik_array** slice) {
  return catching([&] {
    if (offset > existing(whole).size || size > whole->size - offset) {
      throw Failure(IK_ERROR_ARGUMENT,
                    format("cannot slice $ bytes at $ from an array of $", size, offset, whole->size));
    }
    give(slice, {whole->storage, whole->offset + offset, size});
  });
}

ik_status ik_array_clone(const ik_array* array, ik_array** copy) {
  return catching([&] { give(copy, clone(existing(array))); });
}

void ik_array_release(ik_array* array) {
  if (array != nullptr) Snapshot::before_release(array->storage);
  delete array;
}

ik_status ik_array_prefetch(ik_array* array, ik_queue* queue) {
  return catching([&] {
    MemorySpace& space = *not_null(queue, "the queue")->device.space;
    space.require_reachable();
    if (existing(array).size == 0) return;
    Storage& storage = *array->storage;
    const std::lock_guard lock(storage.mutex);
    if (storage.write_guards != 0) {
      throw Failure(IK_ERROR_ARRAY_IN_USE,
                    "cannot prefetch an array on which the host still holds a write() guard");
    }
    storage.make_valid(space, {"a prefetch"}, false, queue);
  });
}

ik_status ik_array_acquire(ik_array* array, ik_host_access access, void** memory, ik_guard** guard) {
  return catching([&] {
    not_null(guard, "the result");
    *not_null(memory, "the result") = nullptr;
    auto made = std::make_unique<ik_guard>(ik_guard{existing(array).storage});
    if (array->size != 0) {
      Storage& storage = *array->storage;
      if (access != IK_HOST_READ) Snapshot::detach_all({array->storage, 0, storage.size()});
      const std::lock_guard lock(storage.mutex);
      const bool replaces_all = access == IK_HOST_OVERWRITE && array->size == storage.size();
      *memory = host_pointer(storage.make_valid(MemorySpace::host(), {"the host uses it"}, replaces_all) +
                             array->offset);
      if (access != IK_HOST_READ) storage.note_write(MemorySpace::host());
      made->count = access == IK_HOST_READ ? &storage.read_guards : &storage.write_guards;
      ++*made->count;
    }
    *guard = made.release();
  });
}

void ik_guard_release(ik_guard* guard) {
  const std::unique_ptr<ik_guard> owned(guard);
  if (guard == nullptr || guard->count == nullptr) return;
  {
    const std::lock_guard lock(guard->storage->mutex);
    --*guard->count;
    // After a failure the array's next use tries again.
    if (guard->storage->write_guards == 0 && !platform::is_exiting())
      catching([&] { guard->storage->update_shared_buffer(); });
  }
  Snapshot::before_release(guard->storage);
}

ik_status ik_trim_memory() {
  return catching([] {
    MemorySpace::host().trim();
    for (const ik_device* device : started_devices()) {
      if (device->space != nullptr) device->space->trim();
    }
  });
}

void ik_set_garbage_collector(void (*collect)()) { set_garbage_collector(collect); }

uint64_t ik_count(ik_counter counter) { return process_counters.get(counter); }

uint64_t ik_array_count(const ik_array* array, ik_counter counter) {
  return array == nullptr ? 0 : array->storage->counters.get(counter);
}

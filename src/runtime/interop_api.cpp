// The functions of interop.h.
#include "isokern/c/interop.h"
#include "platform/failure.hpp"
#include "platform/process.hpp"
#include "platform/text.hpp"
#include "runtime/devices.hpp"
#include "runtime/snapshot.hpp"

using namespace isokern;
using namespace isokern::runtime;

struct ik_loan {
  std::shared_ptr<Storage> storage;
  MemorySpace* space;
};

namespace {

ik_device& with_streams(ik_device* device) {
  if (working(device).backend->borrow_queue != nullptr) return *device;
  throw Failure(IK_ERROR_ARGUMENT,
                format("$ has no CUDA streams or pointers to share; use a cuda device", device->name));
}

// Also makes `queue` null for the host, where work has finished when its call returns.
MemorySpace& shared_space(ik_device* device, ik_queue*& queue) {
  MemorySpace& space = device == nullptr || working(device).space->is_host() ? MemorySpace::host()
                                                                             : *with_streams(device).space;
  if (queue != nullptr && queue->device.space != &space) {
    throw Failure(IK_ERROR_ARGUMENT,
                  format("the queue belongs to $, and the memory to $", queue->device.name, space.name()));
  }
  if (space.is_host()) queue = nullptr;
  return space;
}

// Later uses of the buffer come after all that is in the queue now.
void note_outside_work(Storage& storage, MemorySpace& space, ik_queue* queue) {
  if (queue == nullptr) return space.finish_all_work();
  if (!queue->device.queues->are_several()) return;
  PendingUses& pending = storage.pending_in(space);
  pending.order(*queue, true);
  pending.note(*queue, queue->mark(), true);
}

}  // namespace

ik_status ik_queue_borrow(ik_device* device, void* stream, ik_queue** queue) {
  return catching([&] {
    not_null(queue, "the result");
    void* handle = nullptr;
    rethrow(with_streams(device).backend->borrow_queue(device->handle, stream, &handle));
    *queue = &device->queues->borrow(handle);
  });
}

ik_status ik_queue_stream(ik_queue* queue, void** stream) {
  return catching([&] {
    const ik_device& device = with_streams(&not_null(queue, "the queue")->device);
    rethrow(device.backend->lend_queue(device.handle, queue->handle, not_null(stream, "the result")));
  });
}

ik_status ik_array_borrow(ik_device* device, ik_queue* queue, void* memory, uint64_t size,
                          void (*give_back)(void*), void* context, ik_array** array) {
  return catching([&] {
    not_null(array, "the result");
    if (size > INT64_MAX) throw Failure(IK_ERROR_ARGUMENT, "an array cannot have 2^63 bytes or more");
    MemorySpace& space = shared_space(device, queue);
    const auto address =
        reinterpret_cast<std::uintptr_t>(size != 0 ? not_null(memory, "the memory") : nullptr);
    if (!space.is_host()) {
      if (size != 0) rethrow(device->backend->check_memory(device->handle, address, size));
      device->queues->start_tracking();
    }
    auto made =
        std::make_unique<ik_array>(ik_array{std::make_shared<Storage>(space, address, size), 0, size});
    note_outside_work(*made->storage, space, queue);
    made->storage->lender = {queue, queue != nullptr ? queue->handle.load() : nullptr, give_back, context};
    *array = made.release();
  });
}

ik_status ik_array_lend(ik_array* array, ik_device* device, ik_queue* queue, void** memory, ik_loan** loan) {
  return catching([&] {
    not_null(loan, "the result");
    *not_null(memory, "the result") = nullptr;
    MemorySpace& space = shared_space(device, queue);
    auto made = std::make_unique<ik_loan>(ik_loan{nullptr, &space});
    if (not_null(array, "the array")->size != 0) {
      Storage& storage = *array->storage;
      Snapshot::detach_all({array->storage, 0, storage.size()});
      const std::lock_guard lock(storage.mutex);
      if (storage.read_guards + storage.write_guards != 0) {
        throw Failure(
            IK_ERROR_ARRAY_IN_USE,
            "cannot lend an array on which the host still holds a guard; let it go out of scope first");
      }
      const std::uint64_t address = storage.make_valid(space, {"a loan to another library"}, false, queue);
      if (queue != nullptr) {
        storage.pending_in(space).order(*queue, true);
      } else if (!space.is_host()) {
        rethrow(ik_device_synchronize(device));
      }
      storage.share(space);
      made->storage = array->storage;
      *memory = host_pointer(address + array->offset);
    }
    *loan = made.release();
  });
}

ik_status ik_loan_end(ik_loan* loan, ik_queue* queue) {
  const std::unique_ptr<ik_loan> owned(loan);
  if (loan == nullptr || loan->storage == nullptr) return IK_OK;
  const ik_status status = catching([&] {
    Storage& storage = *loan->storage;
    const std::lock_guard lock(storage.mutex);
    storage.stop_sharing();
    if (platform::is_exiting() || loan->space->is_host() || !loan->space->is_reachable()) return;
    note_outside_work(storage, *loan->space,
                      queue != nullptr && queue->device.space == loan->space ? queue : nullptr);
  });
  Snapshot::before_release(loan->storage);
  return status;
}

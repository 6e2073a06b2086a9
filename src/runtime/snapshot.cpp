#include "runtime/snapshot.hpp"

#include "platform/failure.hpp"
#include "platform/process.hpp"
#include "runtime/clone.hpp"

namespace isokern::runtime {

// A snapshot's lock comes before a storage's, so this looks at none.
std::vector<std::shared_ptr<Snapshot>> Snapshot::attached_to(Storage& storage) {
  std::vector<std::shared_ptr<Snapshot>> live;
  const std::lock_guard lock(storage.mutex);
  live.reserve(storage.snapshots.size());
  std::erase_if(storage.snapshots, [&](const std::weak_ptr<Snapshot>& weak) {
    std::shared_ptr<Snapshot> held = weak.lock();
    if (!held) return true;
    live.push_back(std::move(held));
    return false;
  });
  storage.has_snapshots = !live.empty();
  return live;
}

std::shared_ptr<Snapshot> Snapshot::of(const ik_array& array) {
  Storage& storage = *array.storage;
  for (const std::shared_ptr<Snapshot>& earlier : attached_to(storage)) {
    const std::lock_guard lock(earlier->mutex_);
    if (are_same(earlier->array_, array)) return earlier;
  }
  auto made = std::make_shared<Snapshot>(array);
  const std::lock_guard lock(storage.mutex);
  if (storage.write_guards != 0) {
    throw Failure(IK_ERROR_ARRAY_IN_USE,
                  "the host still holds a write() guard on the array; let the guard go out of scope first");
  }
  storage.snapshots.push_back(made);
  storage.has_snapshots = true;
  return made;
}

void Snapshot::detach_overlapping(const ik_array& written) {
  Storage& storage = *written.storage;
  for (const std::shared_ptr<Snapshot>& snapshot : attached_to(storage)) {
    const std::lock_guard lock(snapshot->mutex_);
    if (!overlap(snapshot->array_, written)) continue;
    snapshot->array_ = clone(snapshot->array_);
    const std::lock_guard storage_lock(storage.mutex);
    std::erase_if(storage.snapshots, [&](const std::weak_ptr<Snapshot>& weak) {
      return !weak.owner_before(snapshot) && !snapshot.owner_before(weak);
    });
  }
}

void Snapshot::before_release(const std::shared_ptr<Storage>& storage) noexcept {
  if (storage->outside_address() == 0 || !storage->has_snapshots || platform::is_exiting()) return;
  catching([&] {
    const std::vector<std::shared_ptr<Snapshot>> attached = attached_to(*storage);
    if (storage.use_count() > 1 + std::ssize(attached)) return;
    if (catching([&] { detach_overlapping({storage, 0, storage->size()}); }) == IK_OK) return;
    for (const std::shared_ptr<Snapshot>& snapshot : attached) {
      const std::lock_guard lock(snapshot->mutex_);
      if (snapshot->array_.storage == storage) snapshot->array_ = {};
    }
  });
}

ik_array Snapshot::array() const {
  const std::lock_guard lock(mutex_);
  if (array_.storage) return array_;
  throw Failure(IK_ERROR_OUT_OF_MEMORY,
                "the expression reads wrapped memory that has been given back, and no copy could be made");
}

}  // namespace isokern::runtime

#pragma once

#include "runtime/storage.hpp"

namespace isokern::runtime {

// An array's contents at one moment. It shares the array's memory until something is about to write there,
// and only then takes a copy.
class Snapshot {
 public:
  // Equal calls with no write between them give one object.
  static std::shared_ptr<Snapshot> of(const ik_array& array);
  // One that follows the array instead, for memory that only the caller can write.
  explicit Snapshot(ik_array array) : array_(std::move(array)) {}

  // Call it before writing, without the storage's lock.
  static void detach_all(const ik_array& written) {
    if (written.storage->has_snapshots) detach_overlapping(written);
  }
  // Call it before a user's hold on the storage ends. After the last, wrapped memory is the user's again.
  static void before_release(const std::shared_ptr<Storage>& storage) noexcept;

  ik_array array() const;

 private:
  static void detach_overlapping(const ik_array& written);
  static std::vector<std::shared_ptr<Snapshot>> attached_to(Storage& storage);

  mutable std::mutex mutex_;
  ik_array array_;  // without storage if a copy failed that could not be reported
};

inline bool overlap(const ik_array& a, const ik_array& b) {
  return a.storage == b.storage && a.offset < b.offset + b.size && b.offset < a.offset + a.size;
}

inline bool are_same(const ik_array& a, const ik_array& b) {
  return a.storage == b.storage && a.offset == b.offset && a.size == b.size;
}

}  // namespace isokern::runtime

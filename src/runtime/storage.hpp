#pragma once

#include <memory>
#include <vector>

#include "runtime/counters.hpp"
#include "runtime/memory_space.hpp"
#include "runtime/timeline.hpp"

namespace isokern::runtime {

class Snapshot;

// An array's buffers, at most one in each memory space, and the record of which are valid. Its slices share
// it. Hold `mutex` for every call that is not const.
class Storage {
 public:
  // Until an array is written, any space can make its contents without a copy.
  enum class Contents : std::uint8_t { zeros, unspecified, written };

  explicit Storage(std::uint64_t size, Contents contents = Contents::zeros)
      : size_(size), contents_(contents) {}
  Storage(void* wrapped, std::uint64_t size);
  // Another library's memory, which is shared for good.
  Storage(MemorySpace& space, std::uint64_t address, std::uint64_t size);
  Storage(const Storage&) = delete;
  Storage& operator=(const Storage&) = delete;
  ~Storage();

  // Gives the address of a valid buffer in `space`. With `discard`, the caller will replace all its contents.
  // If this throws, the contents are as they were.
  std::uint64_t make_valid(MemorySpace& space, CopyReason reason, bool discard = false,
                           ik_queue* queue = nullptr);
  PendingUses& pending_in(MemorySpace& space) { return copies_[copy_in(space)].buffer.pending; }
  // After a write, only the buffer in `space` is valid.
  void note_write(const MemorySpace& space);
  // After a write that may have happened in part. The old contents stay if a device did not hold them alone.
  void note_failed_write(MemorySpace& space);

  // Others may read and write the valid buffer in `space` unannounced, until as many calls of stop_sharing.
  // So no other buffer stays valid.
  void share(MemorySpace& space);
  void stop_sharing();
  // Call it when a write has ended, so that those others see it.
  void update_shared_buffer() {
    if (shared_in_ != nullptr) copy_to_shared_buffer();
  }

  // A space with a valid buffer, and a device's if one is in reach. Null if it has never been written.
  const MemorySpace* holder();

  Contents contents() const { return contents_; }  // under the lock
  // Needs no lock.
  void count_copy(ik_counter copies, ik_counter bytes, std::uint64_t size);

  std::uint64_t size() const { return size_; }
  // The memory that others know, through a wrap, a loan or because it is theirs; or 0.
  std::uint64_t outside_address() const { return outside_address_; }

  // Whose memory a borrowed buffer is.
  struct Lender {
    ik_queue* queue = nullptr;
    void* stream = nullptr;  // the queue's at the time
    void (*give_back)(void* context) = nullptr;
    void* context = nullptr;
  } lender;

  std::mutex mutex;
  unsigned read_guards = 0, write_guards = 0;
  Counters counters;
  std::vector<std::weak_ptr<Snapshot>> snapshots;
  std::atomic<bool> has_snapshots{false};  // lets a launch pass by without the lock

 private:
  struct Copy {
    MemorySpace* space = nullptr;
    Buffer buffer;
    bool valid = false;
  };

  std::size_t copy_in(MemorySpace& space);
  bool is_valid_in(const MemorySpace& space) const;
  void copy_to_shared_buffer();
  void give_back();

  std::uint64_t size_;
  // Whose the first copy is.
  enum class Owner : std::uint8_t { isokern, wrapper, lender } owner_ = Owner::isokern;
  std::atomic<std::uint64_t> outside_address_{0};
  MemorySpace* shared_in_ = nullptr;
  unsigned sharers_ = 0;
  Contents contents_;
  std::vector<Copy> copies_;
};

}  // namespace isokern::runtime

struct ik_array {
  std::shared_ptr<isokern::runtime::Storage> storage;
  std::uint64_t offset = 0, size = 0;
};

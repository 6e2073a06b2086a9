// A device's queues, and the ordering of work between them.
#pragma once

#include <array>
#include <atomic>
#include <list>
#include <mutex>
#include <vector>

#include "isokern/c/plugin.h"

// Never destroyed, so buffers may refer to one that the user has released.
struct ik_queue {
  ik_queue(ik_device& owner, void* given) : device(owner), handle(given) {}

  // Gives a number for all the work so far.
  std::uint64_t mark();
  // For work that no buffer remembers, so that `shadow` still waits for it.
  void note_untracked_work() {
    if (shadow != nullptr) mark();
  }
  // Later work here starts after the work that `other` gave this number.
  void wait_for(ik_queue& other, std::uint64_t number);
  // The host waits for the work that this queue gave this number.
  void finish(std::uint64_t number);

  ik_device& device;
  std::atomic<void*> handle;  // null for the default queue; a borrowed one's changes when it is reused
  // A caller's stream may end before its work does. So a queue of the back end's own waits for each of its
  // marks, and whatever waits for the device waits for those.
  void* shadow = nullptr;
  unsigned borrowers = 0;

 private:
  std::mutex mutex_;
  std::uint64_t marks_ = 0;
  // A ring. An old number finds a later event of this queue, and so waits too long but never too little.
  std::array<void*, 64> events_{};
};

namespace isokern::runtime {

// The uses of one buffer that may not have finished: the last write, and each queue's last read since.
class PendingUses {
 public:
  // Call it before the work is given to the queue.
  void order(ik_queue& queue, bool writes) const;
  // Call it afterwards, with the queue's mark.
  void note(ik_queue& queue, std::uint64_t mark, bool writes);
  // The host waits for all but those in this queue.
  void finish_except_in(const ik_queue* queue) const;
  bool are_none() const { return uses_.empty(); }

 private:
  struct Use {
    ik_queue* queue;
    std::uint64_t mark;
    bool writes;
  };

  std::vector<Use> uses_;
};

class Queues {
 public:
  explicit Queues(ik_device& device) : default_(device, nullptr) {}

  ik_queue& default_queue() { return default_; }
  // Gives the default queue if the back end has no others.
  ik_queue& create();
  // Gives the same queue for a handle until it has been recycled as often.
  ik_queue& borrow(void* handle);
  void start_tracking();
  void* take_timed_event();
  // Neither makes a driver call.
  void recycle(ik_queue& queue) noexcept;
  void recycle_timed_event(void* event) noexcept;

  // Until this is true nothing is tracked. Instead, every queue starts after the untracked work. So ask again
  // after giving work to a queue, and note that work if it is true by then.
  bool are_several() const { return several_; }
  // A download waits here for the write that it needs, and not for the work behind that.
  ik_queue& for_downloads();

 private:
  void start_tracking_locked();
  ik_queue& add();

  ik_queue default_;
  std::atomic<bool> several_{false};
  std::atomic<ik_queue*> downloads_{nullptr};

  std::mutex mutex_;  // held during driver calls, so the child of a fork never takes it
  void* end_of_untracked_ = nullptr;
  void* handover_ = nullptr;
  std::list<ik_queue> all_;
  std::vector<ik_queue*> spare_queues_;
  std::vector<void*> spare_events_;
};

}  // namespace isokern::runtime

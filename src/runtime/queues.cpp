#include "runtime/queues.hpp"

#include <algorithm>

#include "platform/failure.hpp"
#include "runtime/devices.hpp"

using isokern::Failure;
using isokern::rethrow;

std::uint64_t ik_queue::mark() {
  const std::lock_guard lock(mutex_);
  void*& event = events_[marks_ % events_.size()];
  try {
    if (event == nullptr) rethrow(device.backend->create_event(device.handle, 0, &event));
    rethrow(device.backend->record_event(device.handle, handle, event));
    if (shadow != nullptr) rethrow(device.backend->wait_in(device.handle, shadow, event));
  } catch (const Failure&) {
    // No buffer will remember this work, so it must not be left to run after one has been reused.
    device.backend->finish_queue(device.handle, handle);
    throw;
  }
  return marks_++;
}

void ik_queue::wait_for(ik_queue& other, std::uint64_t number) {
  const std::lock_guard lock(other.mutex_);
  rethrow(device.backend->wait_in(device.handle, handle, other.events_[number % events_.size()]));
}

void ik_queue::finish(std::uint64_t number) {
  std::unique_lock lock(mutex_);
  void* const event = events_[number % events_.size()];
  lock.unlock();
  rethrow(device.backend->finish_event(device.handle, event));
}

namespace isokern::runtime {

void PendingUses::order(ik_queue& queue, bool writes) const {
  // Any use that this queue has here came after the last write.
  if (!writes && std::ranges::find(uses_, &queue, &Use::queue) != uses_.end()) return;
  for (const Use& use : uses_) {
    if (use.queue != &queue && (writes || use.writes)) queue.wait_for(*use.queue, use.mark);
  }
}

void PendingUses::note(ik_queue& queue, std::uint64_t mark, bool writes) {
  std::erase_if(uses_, [&](const Use& use) { return writes || (use.queue == &queue && !use.writes); });
  uses_.push_back({&queue, mark, writes});
}

void PendingUses::finish_except_in(const ik_queue* queue) const {
  for (const Use& use : uses_) {
    if (use.queue != queue) use.queue->finish(use.mark);
  }
}

void Queues::start_tracking() {
  const std::lock_guard lock(mutex_);
  start_tracking_locked();
}

void Queues::start_tracking_locked() {
  const ik_device& device = default_.device;
  if (end_of_untracked_ == nullptr) {
    void* event = nullptr;
    rethrow(device.backend->create_event(device.handle, 0, &event));
    several_ = true;
    rethrow(device.backend->record_event(device.handle, nullptr, event));
    end_of_untracked_ = event;
  }
  if (downloads_ == nullptr) downloads_ = &add();
}

ik_queue& Queues::borrow(void* handle) {
  const ik_device& device = default_.device;
  const std::lock_guard lock(mutex_);
  start_tracking_locked();
  const auto find = [&](auto is_wanted) {
    return std::ranges::find_if(
        all_, [&](const ik_queue& queue) { return queue.shadow != nullptr && is_wanted(queue); });
  };
  auto found = find([&](const ik_queue& queue) { return queue.handle == handle; });
  if (found == all_.end()) found = find([](const ik_queue& queue) { return queue.borrowers == 0; });
  ik_queue& queue = found != all_.end() ? *found : add();
  if (queue.shadow == nullptr) queue.shadow = queue.handle;
  if (queue.borrowers == 0) {
    // Buffers remember this queue's earlier work, which may have gone to another stream.
    if (handover_ == nullptr) rethrow(device.backend->create_event(device.handle, 0, &handover_));
    rethrow(device.backend->record_event(device.handle, queue.shadow, handover_));
    rethrow(device.backend->wait_in(device.handle, handle, handover_));
    queue.handle = handle;
  }
  ++queue.borrowers;
  return queue;
}

ik_queue& Queues::create() {
  if (default_.device.backend->create_queue == nullptr) return default_;
  const std::lock_guard lock(mutex_);
  start_tracking_locked();
  if (spare_queues_.empty()) return add();
  ik_queue& queue = *spare_queues_.back();
  spare_queues_.pop_back();
  return queue;
}

ik_queue& Queues::add() {
  ik_device& device = default_.device;
  void* handle = nullptr;
  rethrow(device.backend->create_queue(device.handle, &handle));
  rethrow(device.backend->wait_in(device.handle, handle, end_of_untracked_));
  return all_.emplace_back(device, handle);
}

ik_queue& Queues::for_downloads() {
  ik_queue* queue = downloads_;
  return queue != nullptr ? *queue : default_;
}

void* Queues::take_timed_event() {
  const ik_device& device = default_.device;
  const std::lock_guard lock(mutex_);
  void* event = nullptr;
  if (spare_events_.empty()) {
    rethrow(device.backend->create_event(device.handle, 1, &event));
  } else {
    event = spare_events_.back();
    spare_events_.pop_back();
  }
  return event;
}

void Queues::recycle(ik_queue& queue) noexcept {
  if (&queue == &default_ || !default_.device.space->is_reachable()) return;
  const std::lock_guard lock(mutex_);
  if (queue.shadow != nullptr) {
    --queue.borrowers;
  } else {
    catching([&] { spare_queues_.push_back(&queue); });
  }
}

void Queues::recycle_timed_event(void* event) noexcept {
  if (!default_.device.space->is_reachable()) return;
  const std::lock_guard lock(mutex_);
  catching([&] { spare_events_.push_back(event); });
}

}  // namespace isokern::runtime

// Queues, whose work may overlap, and events, which mark a moment in one.
#pragma once

#include <memory>

#include "isokern/c/interop.h"
#include "isokern/device.hpp"

namespace isokern {

// The moment when a queue has finished all that it had been given before Queue::record.
class Event {
 public:
  void wait() const { detail::check(ik_event_wait(handle())); }

  bool done() const {
    std::int32_t finished = 0;
    detail::check(ik_event_query(handle(), &finished));
    return finished != 0;
  }

  // Waits for both events, which must be of one device.
  double seconds_since(const Event& start) const {
    double seconds = 0;
    detail::check(ik_event_elapsed(start.handle(), handle(), &seconds));
    return seconds;
  }

  ik_event* handle() const { return handle_.get(); }

 private:
  friend class Queue;
  explicit Event(ik_event* handle) : handle_(handle, ik_event_release) {}

  std::shared_ptr<ik_event> handle_;
};

// Work in one queue happens in order. Uses of one array are ordered whatever their queues.
// Copies name the same queue.
class Queue {
 public:
  Queue() : Queue(default_device()) {}
  explicit Queue(const Device& device) : Queue(device, ik_queue_create) {}

  // The queue of launches that name none.
  static Queue default_of(const Device& device) { return {device, ik_queue_default}; }

  // Its work goes to the caller's cudaStream_t, which must outlive it. Null is the legacy default stream.
  static Queue borrow(const Device& device, void* stream) {
    return {device,
            [&](ik_device* handle, ik_queue** queue) { return ik_queue_borrow(handle, stream, queue); }};
  }

  // The cudaStream_t of a queue on a `cuda` device.
  void* stream() const {
    void* given = nullptr;
    detail::check(ik_queue_stream(handle(), &given));
    return given;
  }

  Event record() const {
    ik_event* event = nullptr;
    detail::check(ik_event_record(handle(), &event));
    return Event(event);
  }

  // Later work in this queue starts after the event.
  void wait(const Event& event) const { detail::check(ik_queue_wait(handle(), event.handle())); }
  void synchronize() const { detail::check(ik_queue_synchronize(handle())); }

  const Device& device() const { return device_; }
  ik_queue* handle() const { return handle_.get(); }

 private:
  template <class Get>
  Queue(const Device& device, Get get) : device_(device) {
    ik_queue* queue = nullptr;
    detail::check(get(device.handle(), &queue));
    handle_ = {queue, ik_queue_release};
  }

  Device device_;
  std::shared_ptr<ik_queue> handle_;
};

// While it lives, this thread's launches, expressions and algorithms that name no device go to this one.
class DeviceScope {
 public:
  explicit DeviceScope(const Device& device) : DeviceScope(Queue::default_of(device)) {}
  explicit DeviceScope(const Queue& queue) : queue_(queue), previous_(ik_queue_choose(queue.handle())) {}
  DeviceScope(const DeviceScope&) = delete;
  DeviceScope& operator=(const DeviceScope&) = delete;
  ~DeviceScope() { ik_queue_choose(previous_); }

 private:
  Queue queue_;
  ik_queue* previous_;
};

}  // namespace isokern

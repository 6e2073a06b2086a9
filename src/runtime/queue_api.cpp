// The queues and events of runtime.h.
#include <chrono>
#include <memory>
#include <utility>

#include "platform/failure.hpp"
#include "platform/text.hpp"
#include "runtime/devices.hpp"

using namespace isokern;
using namespace isokern::runtime;

// On a back end with no events, recording waits for the device and reads the host's clock.
struct ik_event {
  ik_device* device = nullptr;
  void* handle = nullptr;
  std::chrono::steady_clock::time_point time;
};

namespace {

ik_device& device_of(ik_queue* queue) { return working(&not_null(queue, "the queue")->device); }
ik_device& device_of(const ik_event* event) { return working(not_null(event, "the event")->device); }

}  // namespace

ik_status ik_queue_create(ik_device* device, ik_queue** queue) {
  return catching([&] {
    not_null(queue, "the result");
    *queue = &working(device).queues->create();
  });
}

ik_status ik_queue_default(ik_device* device, ik_queue** queue) {
  return catching([&] { *not_null(queue, "the result") = &working(device).queues->default_queue(); });
}

void ik_queue_release(ik_queue* queue) {
  if (queue != nullptr) queue->device.queues->recycle(*queue);
}

ik_status ik_queue_synchronize(ik_queue* queue) {
  return catching([&] {
    ik_device& device = device_of(queue);
    rethrow(device.backend->finish_queue != nullptr
                ? device.backend->finish_queue(device.handle, queue->handle)
                : ik_device_synchronize(&device));
  });
}

ik_queue* ik_queue_choose(ik_queue* queue) { return std::exchange(chosen_queue, queue); }

ik_status ik_event_record(ik_queue* queue, ik_event** event) {
  return catching([&] {
    not_null(event, "the result");
    ik_device& device = device_of(queue);
    std::unique_ptr<ik_event, decltype(&ik_event_release)> made(new ik_event{&device, nullptr, {}},
                                                                ik_event_release);
    if (device.backend->record_event != nullptr) {
      made->handle = device.queues->take_timed_event();
      rethrow(device.backend->record_event(device.handle, queue->handle, made->handle));
    } else {
      rethrow(ik_device_synchronize(&device));
      made->time = std::chrono::steady_clock::now();
    }
    *event = made.release();
  });
}

void ik_event_release(ik_event* event) {
  if (event != nullptr && event->handle != nullptr) event->device->queues->recycle_timed_event(event->handle);
  delete event;
}

ik_status ik_event_wait(const ik_event* event) {
  return catching([&] {
    const ik_device& device = device_of(event);
    if (event->handle != nullptr) rethrow(device.backend->finish_event(device.handle, event->handle));
  });
}

ik_status ik_event_query(const ik_event* event, int32_t* done) {
  return catching([&] {
    const ik_device& device = device_of(event);
    *not_null(done, "the result") = 1;
    if (event->handle != nullptr) rethrow(device.backend->query_event(device.handle, event->handle, done));
  });
}

ik_status ik_event_elapsed(const ik_event* start, const ik_event* end, double* seconds) {
  return catching([&] {
    not_null(seconds, "the result");
    const ik_device& device = device_of(start);
    if (&device_of(end) != &device) {
      throw Failure(IK_ERROR_ARGUMENT,
                    format("cannot time from an event of $ to one of $", device.name, end->device->name));
    }
    rethrow(ik_event_wait(start));
    rethrow(ik_event_wait(end));
    if (start->handle != nullptr) {
      rethrow(device.backend->time_events(device.handle, start->handle, end->handle, seconds));
    } else {
      *seconds = std::chrono::duration<double>(end->time - start->time).count();
    }
  });
}

ik_status ik_queue_wait(ik_queue* queue, const ik_event* event) {
  return catching([&] {
    const ik_device& device = device_of(queue);
    rethrow(&device_of(event) == &device && event->handle != nullptr
                ? device.backend->wait_in(device.handle, queue->handle, event->handle)
                : ik_event_wait(event));
  });
}

#include "cuda/driver/driver.hpp"

using namespace fake_cuda;

namespace {

constexpr unsigned without_timing = 2;
constexpr int not_ready = 600;

Event& event_of(void* handle) {
  return *find_handle(current_gpu().events, handle, "the event is not of the current context");
}

bool is_done(const Event& event) {
  return event.queue == nullptr || event.queue->has_reached(event.position);
}

}  // namespace

int cuEventCreate(void** event, unsigned flags) {
  return serve([&] {
    require(flags == 0 || flags == without_timing, invalid_value, "the flags are unknown");
    *event = &current_gpu().events.emplace_back(Event{flags == 0});
  });
}

int cuEventRecord(void* event, void* stream) {
  return serve([&] { queue_of(stream).record(event_of(event)); });
}

int cuStreamWaitEvent(void* stream, void* event, unsigned flags) {
  return serve([&] {
    require(flags == 0, invalid_value, "the flags are unknown");
    queue_of(stream).wait(event_of(event));
  });
}

int cuEventSynchronize(void* event) {
  return serve([&] {
    const Event& found = event_of(event);
    if (found.queue != nullptr) found.queue->run_to(found.position);
  });
}

int cuEventQuery(void* event) {
  return serve([&] {
    const Event& found = event_of(event);
    return found.queue == nullptr || found.queue->poll(found.position) ? 0 : not_ready;
  });
}

int cuStreamQuery(void* stream) {
  return serve([&] { return queue_of(stream).poll() ? 0 : not_ready; });
}

int cuEventElapsedTime(float* milliseconds, void* start, void* end) {
  return serve([&] {
    for (void* handle : {start, end}) {
      const Event& event = event_of(handle);
      require(event.is_timed && event.queue != nullptr && is_done(event), invalid_handle,
              "the event has no time");
    }
    *milliseconds =
        std::chrono::duration<float, std::milli>(event_of(end).time - event_of(start).time).count();
  });
}

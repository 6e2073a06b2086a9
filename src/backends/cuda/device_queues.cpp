// The members of Device for streams and events.
#include "backends/cuda/device.hpp"

namespace isokern::backends::cuda {

void Device::create_queue(void** queue) {
  const Current current(*this);
  driver_.check(driver_.StreamCreate(queue, stream_non_blocking), "make a stream");
  const std::lock_guard lock(streams_mutex_);
  other_streams_.push_back(*queue);
}

void Device::finish_queue(void* queue) {
  const Current current(*this);
  driver_.check(driver_.StreamSynchronize(current.stream(queue)), "finish the GPU's work");
}

void Device::query_queue(void* queue, std::int32_t* done) {
  const Current current(*this);
  const int result = driver_.StreamQuery(current.stream(queue));
  if (result != error_not_ready) driver_.check(result, "query a stream");
  *done = result == 0 ? 1 : 0;
}

void Device::zero_in(void* queue, std::uint64_t address, std::uint64_t size) {
  const Current current(*this);
  driver_.check(driver_.MemsetD8Async(address, 0, size, current.stream(queue)), "clear GPU memory");
}

void Device::upload_in(void* queue, std::uint64_t address, const void* source, std::uint64_t size) {
  const Current current(*this);
  // A direct copy waits for the queue's earlier work, and a program that makes queues wants to run ahead.
  const bool stages = size >= staging_piece_bytes || queue != nullptr;
  if (stages && staging_.upload(current.stream(queue), address, source, size)) return;
  driver_.check(driver_.MemcpyHtoDAsync(address, source, size, current.stream(queue)), "copy to the GPU");
  finish_queue(queue);
}

void Device::download_in(void* queue, void* destination, std::uint64_t address, std::uint64_t size) {
  const Current current(*this);
  if (size >= staging_piece_bytes) {
    finish_queue(queue);  // so that the ring is not held while a kernel runs
    if (staging_.download(current.stream(queue), destination, address, size)) return;
  }
  driver_.check(driver_.MemcpyDtoHAsync(destination, address, size, current.stream(queue)),
                "copy from the GPU");
  finish_queue(queue);
}

void Device::create_event(std::int32_t timed, void** event) {
  const Current current(*this);
  driver_.check(driver_.EventCreate(event, timed != 0 ? 0 : event_without_timing), "make an event");
}

void Device::record_event(void* queue, void* event) {
  const Current current(*this);
  driver_.check(driver_.EventRecord(event, current.stream(queue)), "record an event");
}

void Device::wait_in(void* queue, void* event) {
  const Current current(*this);
  driver_.check(driver_.StreamWaitEvent(current.stream(queue), event, 0), "make a queue wait");
}

void Device::finish_event(void* event) {
  const Current current(*this);
  driver_.check(driver_.EventSynchronize(event), "finish the GPU's work");
}

void Device::query_event(void* event, std::int32_t* done) {
  const Current current(*this);
  const int result = driver_.EventQuery(event);
  if (result != error_not_ready) driver_.check(result, "query an event");
  *done = result == 0 ? 1 : 0;
}

void Device::time_events(void* start, void* end, double* seconds) {
  const Current current(*this);
  float milliseconds = 0;
  driver_.check(driver_.EventElapsedTime(&milliseconds, start, end), "time two events");
  *seconds = static_cast<double>(milliseconds) / 1000;
}

}  // namespace isokern::backends::cuda

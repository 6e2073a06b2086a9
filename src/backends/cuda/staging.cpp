#include "backends/cuda/staging.hpp"

#include <algorithm>
#include <cstring>

#include "backends/common/services.hpp"
#include "platform/failure.hpp"

namespace isokern::backends::cuda {
namespace {

// One core copies several times slower than the bus.
void copy_in_parallel(void* destination, const void* source, std::uint64_t size) {
  struct Job {
    char* destination;
    const char* source;
    std::uint64_t size;
  } whole{static_cast<char*>(destination), static_cast<const char*>(source), size};
  const auto run = [](void* context, std::uint64_t task) {
    const Job& job = *static_cast<const Job*>(context);
    const std::uint64_t first = task * staging_task_bytes;
    std::memcpy(job.destination + first, job.source + first, std::min(staging_task_bytes, job.size - first));
  };
  rethrow(services().parallel_for((size + staging_task_bytes - 1) / staging_task_bytes, run, &whole));
}

}  // namespace

bool Staging::pin() {
  for (Slot& slot : ring_) {
    if (slot.copied == nullptr)
      driver_.check(driver_.EventCreate(&slot.copied, event_without_timing), "make an event");
    if (slot.memory != nullptr) continue;
    void* memory = nullptr;
    if (driver_.MemHostAlloc(&memory, staging_chunk_bytes, 0) != 0) return false;
    slot.memory = memory;
  }
  return true;
}

Staging::Slot& Staging::when_idle(std::size_t turn) {
  Slot& slot = ring_[turn % ring_.size()];
  driver_.check(driver_.EventSynchronize(slot.copied), "finish the GPU's work");
  return slot;
}

bool Staging::upload(Handle stream, DevicePointer address, const void* source, std::uint64_t size) {
  const std::lock_guard lock(mutex_);
  if (!pin()) return false;
  for (std::uint64_t first = 0; first < size; first += staging_chunk_bytes) {
    const std::uint64_t bytes = std::min(staging_chunk_bytes, size - first);
    const Slot& slot = when_idle(turn_++);
    copy_in_parallel(slot.memory, static_cast<const char*>(source) + first, bytes);
    driver_.check(driver_.MemcpyHtoDAsync(address + first, slot.memory, bytes, stream), "copy to the GPU");
    driver_.check(driver_.EventRecord(slot.copied, stream), "copy to the GPU");
  }
  return true;
}

bool Staging::download(Handle stream, void* destination, DevicePointer address, std::uint64_t size) {
  const std::lock_guard lock(mutex_);
  if (!pin()) return false;
  const std::uint64_t chunks = (size + staging_chunk_bytes - 1) / staging_chunk_bytes;
  const auto bytes_of = [&](std::uint64_t chunk) {
    return std::min(staging_chunk_bytes, size - chunk * staging_chunk_bytes);
  };
  for (std::uint64_t asked = 0, taken = 0; taken < chunks; ++taken) {
    for (; asked < std::min<std::uint64_t>(chunks, taken + ring_.size()); ++asked) {
      const Slot& slot = when_idle(turn_ + asked);
      driver_.check(driver_.MemcpyDtoHAsync(slot.memory, address + asked * staging_chunk_bytes,
                                            bytes_of(asked), stream),
                    "copy from the GPU");
      driver_.check(driver_.EventRecord(slot.copied, stream), "copy from the GPU");
    }
    copy_in_parallel(static_cast<char*>(destination) + taken * staging_chunk_bytes,
                     when_idle(turn_ + taken).memory, bytes_of(taken));
  }
  return true;
}

}  // namespace isokern::backends::cuda

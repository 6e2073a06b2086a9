#include "runtime/memory_space.hpp"

#include <algorithm>
#include <cstring>

#include "ir/type.hpp"
#include "platform/failure.hpp"
#include "platform/fork_safe_mutex.hpp"
#include "platform/memory.hpp"
#include "platform/process.hpp"
#include "platform/text.hpp"
#include "runtime/counters.hpp"

namespace isokern::runtime {
namespace {

constexpr std::uint64_t pool_allowance = 16 << 20;

std::atomic<void (*)()> garbage_collector{nullptr};

}  // namespace

std::uint64_t MemorySpace::capacity_for(std::uint64_t size) {
  return ir::round_up(size, std::max<std::uint64_t>(std::bit_floor(size) / 16, 256));
}

void set_garbage_collector(void (*collect)()) { garbage_collector = collect; }

MemorySpace& MemorySpace::host() { return immortal<MemorySpace>(); }

MemorySpace::MemorySpace() : mutex_(*new platform::ForkSafeMutex()) {}

MemorySpace::MemorySpace(std::string name, const ik_backend& backend, void* device, Queues& queues)
    : name_(std::move(name)),
      backend_(&backend),
      device_(device),
      queues_(&queues),
      generation_(platform::fork_generation()) {}

bool MemorySpace::is_reachable() const { return is_host() || generation_ == platform::fork_generation(); }

void MemorySpace::require_reachable() const {
  if (is_reachable()) return;
  throw Failure(IK_ERROR_NO_DEVICE,
                format("$ and its memory cannot be used after fork(); read arrays before forking", name_));
}

Buffer MemorySpace::allocate(std::uint64_t size) { return allocate(size, capacity_for(size)); }

Buffer MemorySpace::allocate(std::uint64_t size, std::uint64_t capacity) {
  require_reachable();
  Buffer buffer = try_allocate(capacity);
  if (buffer.address == 0) {
    if (const auto collect = garbage_collector.load()) collect();
    trim();
    buffer = try_allocate(size);
  }
  if (buffer.address != 0) return buffer;
  const std::lock_guard lock(mutex_);
  throw Failure(IK_ERROR_OUT_OF_MEMORY,
                format("$ is out of memory: an array needs $ bytes, and other arrays hold $", name_, size,
                       live_bytes_));
}

Buffer MemorySpace::try_allocate(std::uint64_t capacity) {
  const std::lock_guard lock(mutex_);
  Buffer buffer{.capacity = capacity};
  if (const auto pooled = pool_.find(capacity); pooled != pool_.end()) {
    buffer = std::move(pooled->second);
    buffer.zeroed = false;
    pool_.erase(pooled);
    pooled_bytes_ -= capacity;
  } else {
    shrink_pool_to(std::max(peak_bytes_, live_bytes_ + capacity) - (live_bytes_ + capacity) + pool_allowance);
    if (is_host()) {
      const platform::HostBlock block = platform::allocate_host(capacity);
      buffer = {reinterpret_cast<std::uintptr_t>(block.memory), capacity, block.zeroed};
    } else if (const ik_status status = backend_->allocate(device_, capacity, &buffer.address);
               status == IK_ERROR_OUT_OF_MEMORY) {
      return {};
    } else {
      rethrow(status);
    }
    if (buffer.address == 0) return {};
    process_counters.add(IK_COUNT_ALLOCATIONS);
  }
  live_bytes_ += capacity;
  peak_bytes_ = std::max(peak_bytes_, live_bytes_);
  return buffer;
}

void MemorySpace::recycle(Buffer buffer) noexcept {
  if (!is_reachable()) return;
  // If even a list node cannot be had, the buffer is lost.
  catching([&] {
    const std::lock_guard lock(mutex_);
    const std::uint64_t capacity = buffer.capacity;
    live_bytes_ -= capacity;
    pool_.emplace(capacity, std::move(buffer));
    pooled_bytes_ += capacity;
  });
}

void MemorySpace::trim() {
  if (!is_reachable()) return;
  const std::lock_guard lock(mutex_);
  shrink_pool_to(0);
}

void MemorySpace::shrink_pool_to(std::uint64_t bytes) {
  while (pooled_bytes_ > bytes) {
    const std::uint64_t capacity = pool_.rbegin()->first, address = pool_.rbegin()->second.address;
    pool_.erase(std::prev(pool_.end()));
    pooled_bytes_ -= capacity;
    if (is_host()) {
      platform::release_host(host_pointer(address), capacity);
    } else {
      rethrow(backend_->release(device_, address));
    }
  }
}

template <class Submit>
void MemorySpace::write(Buffer& buffer, ik_queue* queue, Submit submit) const {
  ik_queue& chosen = queue != nullptr ? *queue : queues_->default_queue();
  buffer.pending.order(chosen, true);
  rethrow(submit(chosen.handle));
  if (queues_->are_several()) buffer.pending.note(chosen, chosen.mark(), true);
}

void MemorySpace::zero(Buffer& buffer, std::uint64_t size, ik_queue* queue) const {
  if (is_host()) {
    std::memset(host_pointer(buffer.address), 0, size);
    return;
  }
  write(buffer, queue, [&](void* handle) {
    return handle != nullptr ? backend_->zero_in(device_, handle, buffer.address, size)
                             : backend_->zero(device_, buffer.address, size);
  });
}

void MemorySpace::upload(Buffer& buffer, const void* source, std::uint64_t size, ik_queue* queue) const {
  write(buffer, queue, [&](void* handle) {
    return handle != nullptr ? backend_->upload_in(device_, handle, buffer.address, source, size)
                             : backend_->upload(device_, buffer.address, source, size);
  });
}

void MemorySpace::finish_all_work() const {
  require_reachable();
  if (!is_host()) rethrow(backend_->finish_all(device_));
}

// It has finished when it returns, so nothing need wait for it.
void MemorySpace::download(void* destination, const Buffer& buffer, std::uint64_t size) const {
  require_reachable();
  ik_queue& queue = queues_->for_downloads();
  buffer.pending.order(queue, false);
  rethrow(queue.handle != nullptr
              ? backend_->download_in(device_, queue.handle, destination, buffer.address, size)
              : backend_->download(device_, destination, buffer.address, size));
}

}  // namespace isokern::runtime

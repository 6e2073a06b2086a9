#pragma once

#include <bit>
#include <map>
#include <mutex>
#include <string>

#include "runtime/queues.hpp"

namespace isokern::runtime {

// Plain memory at a stable address.
struct Buffer {
  std::uint64_t address = 0;
  std::uint64_t capacity = 0;
  bool zeroed = false;    // when it was handed out
  PendingUses pending{};  // which outlast an array, in the pool
};

// The host's memory or one GPU's, with a pool of freed buffers. The pool never makes the total larger than
// the most that was ever in use, plus a small allowance.
class MemorySpace {
 public:
  static MemorySpace& host();
  MemorySpace();
  MemorySpace(std::string name, const ik_backend& backend, void* device, Queues& queues);

  // Sizes are rounded up by at most a sixteenth, so that a freed buffer fits arrays of about its size.
  static std::uint64_t capacity_for(std::uint64_t size);
  Buffer allocate(std::uint64_t size);
  Buffer allocate_exactly(std::uint64_t size) { return allocate(size, size); }
  // Makes no driver call, so that arrays may die at exit.
  void recycle(Buffer buffer) noexcept;
  void trim();

  // Each is ordered with the buffer's other uses. A null queue is the default one.
  void zero(Buffer& buffer, std::uint64_t size, ik_queue* queue) const;
  void upload(Buffer& buffer, const void* source, std::uint64_t size, ik_queue* queue) const;
  void download(void* destination, const Buffer& buffer, std::uint64_t size) const;

  // Waits for all work that may use this memory, other libraries' too.
  void finish_all_work() const;

  bool is_host() const { return backend_ == nullptr; }
  // A GPU's memory is out of reach in the child of a fork.
  bool is_reachable() const;
  void require_reachable() const;
  const std::string& name() const { return name_; }

 private:
  Buffer allocate(std::uint64_t size, std::uint64_t capacity);
  // Has no address if memory has run out.
  Buffer try_allocate(std::uint64_t capacity);
  void shrink_pool_to(std::uint64_t bytes);
  template <class Submit>
  void write(Buffer& buffer, ik_queue* queue, Submit submit) const;

  std::string name_ = "the host";
  const ik_backend* backend_ = nullptr;
  void* device_ = nullptr;
  Queues* queues_ = nullptr;
  std::uint32_t generation_ = 0;

  // A GPU's is held during driver calls, so a fork cannot wait for it. The child never takes it instead.
  std::mutex gpu_mutex_;
  std::mutex& mutex_ = gpu_mutex_;
  std::multimap<std::uint64_t, Buffer> pool_;  // by capacity
  std::uint64_t pooled_bytes_ = 0, live_bytes_ = 0, peak_bytes_ = 0;
};

void set_garbage_collector(void (*collect)());

inline void* host_pointer(std::uint64_t address) {
  return std::bit_cast<void*>(static_cast<std::uintptr_t>(address));
}

}  // namespace isokern::runtime

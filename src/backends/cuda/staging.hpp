// Copies through a ring of pinned buffers. The host's threads fill or empty one while the GPU copies another.
#pragma once

#include <array>
#include <mutex>

#include "backends/cuda/loader.hpp"

namespace isokern::backends::cuda {

inline constexpr std::uint64_t staging_chunk_bytes = 4 << 20;
inline constexpr std::size_t staging_ring_length = 4;
inline constexpr std::uint64_t staging_task_bytes = 256 << 10;  // what one thread copies at a time
inline constexpr std::uint64_t smallest_staged_copy = 1 << 20;

// The device's context must be current.
class Staging {
 public:
  explicit Staging(const Driver& driver) : driver_(driver) {}

  // Both have finished with the caller's memory when they return. False, with nothing copied, if no memory
  // can be pinned.
  bool upload(Handle stream, DevicePointer address, const void* source, std::uint64_t size);
  bool download(Handle stream, void* destination, DevicePointer address, std::uint64_t size);

 private:
  struct Slot {
    void* memory = nullptr;
    Handle copied = nullptr;  // the end of the GPU's last use of it
  };

  bool pin();
  Slot& when_idle(std::size_t turn);

  const Driver& driver_;
  std::mutex mutex_;
  std::array<Slot, staging_ring_length> ring_{};
  std::size_t turn_ = 0;
};

}  // namespace isokern::backends::cuda

// Copies through a ring of pinned slots. One core copies several times slower than the bus, and the GPU loses
// some microseconds between two copies. So the slots are large, and all threads fill or empty each together.
#pragma once

#include <array>
#include <mutex>
#include <span>

#include "backends/cuda/loader.hpp"

namespace isokern::backends::cuda {

// The driver copies anything smaller as fast by itself.
inline constexpr std::uint64_t staging_piece_bytes = 1 << 20;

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
  struct Ring {
    std::uint64_t slot_bytes;
    std::array<Slot, 6> slots{};
    std::uint64_t turn = 0;
  };
  class Transfer;

  bool pin(std::span<Slot> slots, std::uint64_t bytes);
  // One of the two pointers is null.
  bool copy(Handle stream, DevicePointer address, const void* source, void* destination, std::uint64_t size);

  const Driver& driver_;
  std::mutex mutex_;
  Ring small_{staging_piece_bytes}, large_{4 * staging_piece_bytes};
};

}  // namespace isokern::backends::cuda

// Copies through pinned buffers. One core copies several times slower than the bus, so there are several
// lanes: each is a thread that fills or empties one of its buffers while the GPU copies another.
#pragma once

#include <array>
#include <atomic>
#include <functional>
#include <mutex>

#include "backends/cuda/loader.hpp"

namespace isokern::backends::cuda {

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
  static constexpr unsigned most_lanes = 16;

  struct Slot {
    void* memory = nullptr;
    Handle copied = nullptr;  // the end of the GPU's last use of it
  };
  // A part of the copy, with an idle slot for it. Past the end it has no bytes.
  struct Piece {
    std::uint64_t first = 0, bytes = 0;
    const Slot* slot = nullptr;
  };
  using NextPiece = std::function<Piece()>;

  bool pin(unsigned count);
  bool in_lanes(std::uint64_t size, const std::function<void(const NextPiece&)>& lane);
  void wait_for(const Slot& slot) const;

  const Driver& driver_;
  std::mutex mutex_;
  std::array<Slot, 2 * most_lanes> slots_{};
  std::uint64_t turn_ = 0;
};

}  // namespace isokern::backends::cuda

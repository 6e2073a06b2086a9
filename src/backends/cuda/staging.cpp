#include "backends/cuda/staging.hpp"

#include <algorithm>
#include <exception>
#include <span>

#include "backends/common/services.hpp"
#include "platform/failure.hpp"
#include "platform/processor.hpp"

namespace isokern::backends::cuda {

bool Staging::pin(unsigned count) {
  for (Slot& slot : std::span(slots_).first(count)) {
    if (slot.copied == nullptr)
      driver_.check(driver_.EventCreate(&slot.copied, event_without_timing), "make an event");
    if (slot.memory != nullptr) continue;
    void* memory = nullptr;
    if (driver_.MemHostAlloc(&memory, staging_piece_bytes, 0) != 0) return false;
    slot.memory = memory;
  }
  return true;
}

void Staging::wait_for(const Slot& slot) const {
  driver_.check(driver_.EventSynchronize(slot.copied), "finish the GPU's work");
}

bool Staging::in_lanes(std::uint64_t size, const std::function<void(const NextPiece&)>& lane) {
  const std::lock_guard lock(mutex_);
  // Pinned memory stays within half of the largest copy. One lane has more slots, so that small uploads can
  // run ahead.
  const auto lanes = static_cast<unsigned>(std::clamp<std::uint64_t>(
      size / staging_piece_bytes / 4, 1, std::min(services().thread_count(), most_lanes)));
  const unsigned depth = lanes == 1 ? 4 : 2;
  if (!pin(lanes * depth)) return false;
  Handle context = nullptr;
  driver_.check(driver_.CtxGetCurrent(&context), "use the GPU");

  std::atomic<std::uint64_t> taken{0};
  std::array<std::exception_ptr, most_lanes> failures;
  auto run_lane = [&](std::uint64_t number) {
    std::uint64_t turn = turn_;
    const NextPiece next = [&]() -> Piece {
      const std::uint64_t first = taken.fetch_add(staging_piece_bytes);
      if (first >= size) return {};
      const Slot& slot = slots_[number + lanes * (turn++ % depth)];
      wait_for(slot);
      return {first, std::min(staging_piece_bytes, size - first), &slot};
    };
    const int refused = driver_.CtxPushCurrent(context);
    try {
      driver_.check(refused, "use the GPU");
      lane(next);
    } catch (...) {
      failures[number] = std::current_exception();
    }
    Handle popped = nullptr;
    if (refused == 0) driver_.CtxPopCurrent(&popped);
  };
  const auto task = [](void* run, std::uint64_t number) { (*static_cast<decltype(run_lane)*>(run))(number); };
  rethrow(services().parallel_for(lanes, task, &run_lane));
  turn_ += (size + staging_piece_bytes - 1) / staging_piece_bytes;
  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
  return true;
}

bool Staging::upload(Handle stream, DevicePointer address, const void* source, std::uint64_t size) {
  return in_lanes(size, [&](const NextPiece& next) {
    for (Piece piece = next(); piece.bytes != 0; piece = next()) {
      platform::copy_past_cache(piece.slot->memory, static_cast<const char*>(source) + piece.first,
                                piece.bytes);
      driver_.check(driver_.MemcpyHtoDAsync(address + piece.first, piece.slot->memory, piece.bytes, stream),
                    "copy to the GPU");
      driver_.check(driver_.EventRecord(piece.slot->copied, stream), "copy to the GPU");
    }
  });
}

bool Staging::download(Handle stream, void* destination, DevicePointer address, std::uint64_t size) {
  return in_lanes(size, [&](const NextPiece& next) {
    const auto ask = [&] {
      const Piece piece = next();
      if (piece.bytes == 0) return piece;
      driver_.check(driver_.MemcpyDtoHAsync(piece.slot->memory, address + piece.first, piece.bytes, stream),
                    "copy from the GPU");
      driver_.check(driver_.EventRecord(piece.slot->copied, stream), "copy from the GPU");
      return piece;
    };
    for (Piece piece = ask(); piece.bytes != 0;) {
      const Piece following = ask();
      wait_for(*piece.slot);
      platform::copy_past_cache(static_cast<char*>(destination) + piece.first, piece.slot->memory,
                                piece.bytes);
      piece = following;
    }
  });
}

}  // namespace isokern::backends::cuda

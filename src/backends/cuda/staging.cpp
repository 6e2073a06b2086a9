#include "backends/cuda/staging.hpp"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <exception>
#include <thread>
#include <vector>

#include "backends/common/services.hpp"
#include "ir/type.hpp"
#include "platform/failure.hpp"
#include "platform/processor.hpp"

namespace isokern::backends::cuda {

// A piece is a slot's worth, and a chunk is what one thread copies at a time. Chunks are taken in order, so a
// thread waits only for chunks that running threads have taken.
class Staging::Transfer {
 public:
  // Eight threads fill the bus. More of them make it likelier that one is held up, and the ring with it.
  static constexpr std::uint64_t chunk_bytes = 256 << 10, most_threads = 8;

  struct Ends {
    Handle stream;
    DevicePointer address;
    const char* source;
    char* destination;
    std::uint64_t size;
  };

  Transfer(const Driver& driver, Ring& ring, std::size_t depth, const Ends& ends)
      : driver_(driver),
        slots_(std::span(ring.slots).first(depth)),
        piece_bytes_(ring.slot_bytes),
        first_turn_(ring.turn),
        ends_(ends),
        pieces_(ir::divide_up(ends.size, piece_bytes_)) {
    ring.turn += pieces_.size();
  }

  void run() {
    driver_.check(driver_.CtxGetCurrent(&context_), "use the GPU");
    for (std::uint64_t piece = 0; piece < std::min(slots_.size(), pieces_.size()); ++piece) {
      if (!is_upload()) wait_for_slot(piece);  // an upload in another stream may still be reading it
      hand_slot_to(piece);
    }
    const auto threads = std::clamp<std::uint64_t>(
        ends_.size / (4 * chunk_bytes), 1, std::min<std::uint64_t>(services().thread_count(), most_threads));
    const auto task = [](void* self, std::uint64_t) { static_cast<Transfer*>(self)->serve(); };
    rethrow(services().parallel_for(threads, task, this));
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  struct alignas(128) Piece {
    std::atomic<bool> has_slot{false};  // whose event then says when the host may use it
    std::atomic<bool> is_ready{false};
    std::atomic<std::uint64_t> copied_bytes{0};
  };

  bool is_upload() const { return ends_.source != nullptr; }
  const Slot& slot_of(std::uint64_t piece) const { return slots_[(first_turn_ + piece) % slots_.size()]; }
  std::uint64_t bytes_of(std::uint64_t piece) const {
    return std::min(piece_bytes_, ends_.size - piece * piece_bytes_);
  }

  void wait_for_slot(std::uint64_t piece) const {
    driver_.check(driver_.EventSynchronize(slot_of(piece).copied), "finish the GPU's work");
  }

  void submit(std::uint64_t piece) const {
    const Slot& slot = slot_of(piece);
    const DevicePointer address = ends_.address + piece * piece_bytes_;
    const char* const what = is_upload() ? "copy to the GPU" : "copy from the GPU";
    driver_.check(is_upload() ? driver_.MemcpyHtoDAsync(address, slot.memory, bytes_of(piece), ends_.stream)
                              : driver_.MemcpyDtoHAsync(slot.memory, address, bytes_of(piece), ends_.stream),
                  what);
    driver_.check(driver_.EventRecord(slot.copied, ends_.stream), what);
  }

  void hand_slot_to(std::uint64_t piece) {
    if (!is_upload()) submit(piece);
    pieces_[piece].has_slot = true;
  }

  // False if another thread has failed.
  bool await(const std::atomic<bool>& flag) const {
    for (unsigned round = 0; !flag && !has_failed_; ++round) {
      if (round < 4096) {
        platform::relax();
      } else {
        std::this_thread::yield();
      }
    }
    return !has_failed_;
  }

  void copy_chunks() {
    while (true) {
      const std::uint64_t first = taken_.fetch_add(chunk_bytes);
      if (first >= ends_.size) return;
      const std::uint64_t number = first / piece_bytes_, inside = first % piece_bytes_,
                          bytes = std::min(chunk_bytes, ends_.size - first);
      Piece& piece = pieces_[number];
      if (!await(inside == 0 ? piece.has_slot : piece.is_ready)) return;
      if (inside == 0) {
        wait_for_slot(number);
        piece.is_ready = true;
      }
      char* const pinned = static_cast<char*>(slot_of(number).memory) + inside;
      if (is_upload()) {
        std::memcpy(pinned, ends_.source + first, bytes);  // the GPU can then read it from the cache
      } else {
        platform::copy_past_cache(ends_.destination + first, pinned, bytes);
      }
      if (piece.copied_bytes.fetch_add(bytes) + bytes != bytes_of(number)) continue;
      if (is_upload()) submit(number);
      if (number + slots_.size() < pieces_.size()) hand_slot_to(number + slots_.size());
    }
  }

  void serve() {
    const int refused = driver_.CtxPushCurrent(context_);
    try {
      driver_.check(refused, "use the GPU");
      copy_chunks();
    } catch (...) {
      if (!has_failed_.exchange(true)) failure_ = std::current_exception();
    }
    Handle popped = nullptr;
    if (refused == 0) driver_.CtxPopCurrent(&popped);
  }

  const Driver& driver_;
  std::span<const Slot> slots_;
  std::uint64_t piece_bytes_, first_turn_;
  Ends ends_;
  std::vector<Piece> pieces_;
  Handle context_ = nullptr;
  std::atomic<std::uint64_t> taken_{0};
  std::atomic<bool> has_failed_{false};
  std::exception_ptr failure_;
};

bool Staging::pin(std::span<Slot> slots, std::uint64_t bytes) {
  for (Slot& slot : slots) {
    if (slot.copied == nullptr)
      driver_.check(driver_.EventCreate(&slot.copied, event_without_timing), "make an event");
    if (slot.memory != nullptr) continue;
    void* memory = nullptr;
    if (driver_.MemHostAlloc(&memory, bytes, 0) != 0) return false;
    slot.memory = memory;
  }
  return true;
}

bool Staging::copy(Handle stream, DevicePointer address, const void* source, void* destination,
                   std::uint64_t size) {
  const std::lock_guard lock(mutex_);
  // A ring stays within half of the copy, except that small uploads need four slots to run ahead.
  Ring& ring = size < 8 * large_.slot_bytes ? small_ : large_;
  const std::size_t depth = std::clamp<std::uint64_t>(size / 2 / ring.slot_bytes, 4, ring.slots.size());
  if (!pin(std::span(ring.slots).first(depth), ring.slot_bytes)) return false;
  try {
    Transfer(driver_, ring, depth,
             {stream, address, static_cast<const char*>(source), static_cast<char*>(destination), size})
        .run();
  } catch (...) {
    driver_.StreamSynchronize(stream);  // a copy may have no event, and would outlast its slot and its array
    throw;
  }
  return true;
}

bool Staging::upload(Handle stream, DevicePointer address, const void* source, std::uint64_t size) {
  return copy(stream, address, source, nullptr, size);
}

bool Staging::download(Handle stream, void* destination, DevicePointer address, std::uint64_t size) {
  return copy(stream, address, nullptr, destination, size);
}

}  // namespace isokern::backends::cuda

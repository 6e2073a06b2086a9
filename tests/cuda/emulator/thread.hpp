#pragma once

#include <bit>
#include <span>
#include <type_traits>

#include "cuda/emulator/memory.hpp"

namespace fake_cuda {

using Dim3 = std::array<unsigned, 3>;

struct Launch {
  const Entry* entry;
  Memory* memory;
  Dim3 grid, block;
  std::span<const std::byte> parameters;  // laid out as entry->parameters says
  unsigned shared_bytes = 0;              // dynamic
};

// Throws a Fault that gives the line of PTX.
void run(const Launch& launch);

template <class Visit>
void for_each_index(const Dim3& size, Visit visit) {
  for (unsigned z = 0; z < size[2]; ++z) {
    for (unsigned y = 0; y < size[1]; ++y) {
      for (unsigned x = 0; x < size[0]; ++x) visit(Dim3{x, y, z});
    }
  }
}

class Block;

inline constexpr unsigned warp_size = 32;
// Null for a lane that takes no part.
using Warp = std::array<Thread*, warp_size>;

// What a thread brings to a barrier or a warp operation.
struct Meeting {
  using Combine = std::uint32_t (*)(const Warp& warp, unsigned lane);

  std::uint32_t mask = 0;
  std::uint64_t offered = 0;
  Combine combine = nullptr;
  bool has_result = false;

  bool operator==(const Meeting&) const = default;
};

// All the state of one GPU thread, so that it can stop after any instruction and resume later.
class Thread {
 public:
  enum class State { running, paused, at_barrier, in_warp_operation, finished };

  void start(const Launch& launch, Block& block, const Dim3& block_index, const Dim3& thread_index);
  State resume();
  State state() const { return state_; }
  const Instruction& current() const { return next_[-1]; }
  bool operator==(const Thread&) const = default;

  template <class T>
  T get(Slot slot) const {
    if constexpr (std::is_floating_point_v<T>) {
      return std::bit_cast<T>(static_cast<BitsOf<T>>(slots_[slot]));
    } else {
      return static_cast<T>(slots_[slot]);
    }
  }

  // A narrow integer is extended by its own signedness, as loads and conversions require.
  template <class T>
  void set(Slot slot, T value) {
    if constexpr (std::is_floating_point_v<T>) {
      slots_[slot] = std::bit_cast<BitsOf<T>>(value);
    } else {
      slots_[slot] = static_cast<std::uint64_t>(+value);
    }
  }

  // A thread that loops for long pauses, so that the others of its block make progress.
  void jump(std::int32_t target);
  // For one that may be spinning.
  void yield_at_next_jump() { jumps_left_ = 1; }
  void finish() { state_ = State::finished; }

  void wait(State state, const Meeting& meeting);
  const Meeting& meeting() const { return meeting_; }
  void release(std::uint32_t result);

  Block& block() const { return *block_; }
  const Launch& launch() const { return *launch_; }
  std::byte* local_bytes_at(std::uint64_t address, std::uint64_t size) {
    return &locals_[launch_->entry->locals.offset_of(address, size)];
  }

 private:
  template <class Float>
  using BitsOf = std::conditional_t<sizeof(Float) == 4, std::uint32_t, std::uint64_t>;

  const Launch* launch_ = nullptr;
  Block* block_ = nullptr;
  Meeting meeting_;
  const Instruction* next_ = nullptr;
  State state_ = State::finished;
  unsigned jumps_left_ = 0;
  std::vector<std::uint64_t> slots_;
  std::vector<std::byte> locals_;
};

}  // namespace fake_cuda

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
};

// Throws a Fault that gives the line of PTX.
void run(const Launch& launch);

// All the state of one GPU thread, so that it can stop after any instruction and resume later.
class Thread {
 public:
  enum class State { running, paused, finished };

  void start(const Launch& launch, const Dim3& block_index, const Dim3& thread_index);
  State resume();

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
  void finish() { state_ = State::finished; }

  const Launch& launch() const { return *launch_; }
  std::byte* local_bytes_at(std::uint64_t address, std::uint64_t size) {
    return &locals_[launch_->entry->locals.offset_of(address, size)];
  }

 private:
  template <class Float>
  using BitsOf = std::conditional_t<sizeof(Float) == 4, std::uint32_t, std::uint64_t>;

  const Launch* launch_ = nullptr;
  const Instruction* next_ = nullptr;
  State state_ = State::finished;
  unsigned jumps_left_ = 0;
  std::vector<std::uint64_t> slots_;
  std::vector<std::byte> locals_;
};

}  // namespace fake_cuda

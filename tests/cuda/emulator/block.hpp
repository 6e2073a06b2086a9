#pragma once

#include <deque>

#include "cuda/emulator/thread.hpp"

namespace fake_cuda {

// Runs the blocks of a launch, one after another. It has their shared memory, and gives their threads turns.
class Block {
 public:
  explicit Block(const Launch& launch);

  void run(const Dim3& index);

  std::byte* shared_bytes_at(std::uint64_t address, std::uint64_t size);
  // Something that a spinning thread could be waiting for has happened.
  void note_progress() { has_progressed_ = true; }

 private:
  void start_threads(const Dim3& index);
  void give_turns(bool watch_for_spinning);
  void meet_in_warp(std::size_t first_thread);
  void meet_at_barrier();

  const Launch& launch_;
  std::vector<std::byte> shared_;  // static, then dynamic
  std::deque<Thread> pool_;        // most threads finish in their first turn, and those share one
  std::vector<Thread*> threads_;   // null once it has exited; in whole warps
  std::size_t live_count_ = 0;
  bool has_progressed_ = false;
};

}  // namespace fake_cuda

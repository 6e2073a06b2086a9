#pragma once

#include "runtime/cut_arrays.hpp"

namespace isokern::runtime {

// The host's threads serve both the CPU's pieces and a GPU's copies. With one mutex the CPU would take them
// back at once, and the GPU would starve. Here whoever waits is next.
class TurnsAtThreads {
 public:
  std::unique_lock<std::mutex> take() {
    const std::lock_guard waiting(next_);
    return std::unique_lock(turn_);
  }

 private:
  std::mutex next_, turn_;
};

// What the pieces of a split launch have in common.
struct SplitLaunch {
  const ik_split_kernel& kernel;
  ik_grid grid;
  std::span<const ik_argument> arguments;
  std::vector<CutArray> arrays;
  const ik_position* position;
  mutable TurnsAtThreads threads{};
};

// Runs pieces on one device. The CPU works on the arrays where they are. A GPU has two sets of buffers, each
// with a queue, so that one piece is copied while the other's kernel runs.
class PieceRunner {
 public:
  // Throws unless two of the smallest pieces fit in `device_bytes`, if that is not 0.
  PieceRunner(const SplitLaunch& launch, const ik_device& device, std::uint64_t device_bytes);

  bool is_host() const { return device_.space->is_host(); }
  std::uint64_t most_rows() const { return most_rows_; }
  // When it returns, the piece before this one has finished.
  void start(ik_range rows);
  void finish();
  std::uint64_t finished_rows() const { return finished_rows_; }

 private:
  struct Stage {
    std::vector<ik_array> buffers;    // by array
    std::shared_ptr<ik_queue> queue;  // ends first, so that no work outlasts the buffers after a failure
    std::optional<ik_range> running;
  };

  std::uint64_t footprint(std::uint64_t rows, bool with_whole_arrays) const;
  void prepare(Stage& stage);
  ik_array bring(Stage& stage, std::size_t index, ik_range held);
  void collect(Stage& stage);
  void bring_back(Stage& stage, ik_range rows);

  const SplitLaunch& launch_;
  const ik_device& device_;
  std::uint64_t most_rows_, finished_rows_ = 0;
  std::vector<ik_array> whole_arrays_;  // by array
  std::array<Stage, 2> stages_;
  std::size_t turn_ = 0;
};

}  // namespace isokern::runtime

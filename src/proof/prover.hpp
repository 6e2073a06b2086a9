// Finds the traps and faults that a launch cannot reach, by running the kernel on ranges of values.
#pragma once

#include <span>

#include "proof/knowledge.hpp"

namespace isokern::proof {

class Prover {
 public:
  // The kernel has no calls. Its failures are told apart by their messages.
  explicit Prover(ir::Function kernel);
  Prover(const Prover&) = delete;
  Prover& operator=(const Prover&) = delete;
  ~Prover() = default;

  const std::vector<Input>& inputs() const { return slice_.inputs; }

  // Takes the inputs' values, of which no size is 0. Sets the element of `reached` for the message of each
  // failure that may be reached, which is every one if finding out takes too long. For one thread at a time.
  void find_reachable(std::span<const std::uint64_t> inputs, std::vector<bool>& reached);

 private:
  // The end of a construct, or the next round of a loop.
  struct Target {
    const ir::Instruction* construct = nullptr;
    unsigned depth = 0;
    std::size_t mark = 0;
    CommonFacts common;
    std::vector<Range> results, this_round, next_round;
  };

  void run(const ir::Region& region);
  Range source_range(const ir::Instruction& source) const;
  bool run_construct(const ir::Instruction& construct);
  void run_loop(const ir::Instruction& loop, Target& target);
  void run_round(const ir::Instruction& loop, Target& target);
  void arrive(const ir::Instruction& jump);

  Slice slice_;
  Knowledge known_;
  std::vector<Target> targets_;  // by label
  std::span<const std::uint64_t> inputs_;
  std::vector<bool>* reached_ = nullptr;
  unsigned depth_ = 0;
  // That of the innermost loop whose ranges are still guesses, or 0. Nothing that leaves it counts yet.
  unsigned guessing_depth_ = 0;
};

}  // namespace isokern::proof

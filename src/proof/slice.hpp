// The part of a kernel that decides which of its traps and faults are reached.
#pragma once

#include "ir/module.hpp"

namespace isokern::proof {

// A number that each launch gives.
struct Input {
  enum class Source : std::uint8_t { argument, grid_size, group_size, shared_bytes };

  Source source = Source::argument;
  std::uint32_t index = 0;             // of the argument or the axis
  std::uint32_t offset = 0, size = 0;  // within the argument

  bool operator==(const Input&) const = default;
};

// Its code has only control flow, failures, and arithmetic on integers and bools. A value that it does not
// define, as a load's, may be anything. `read` gives an input. The operations that ask for places and sizes
// have inputs as immediates: the grid's size, or else the only one, then the group's.
struct Slice {
  // The kernel has no calls.
  explicit Slice(ir::Function kernel);

  ir::Function code;
  std::vector<Input> inputs;
  // The results of constructs that a branch tests, such as that of `a && b`.
  std::vector<bool> is_flag;
  // By label, the constructs that hold a loop and jump nowhere outside. Without its failures one may have no
  // effect, and is then removed even if it would not end. So nothing may be learnt from its ending.
  std::vector<bool> may_vanish;
};

}  // namespace isokern::proof

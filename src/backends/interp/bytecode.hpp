// The interpreter's program: steps that each do one instruction for a block of lanes.
#pragma once

#include <vector>

#include "backends/common/host_launch.hpp"

namespace isokern::backends::interp {

// Handlers work in chunks, of a fixed size so that their loops vectorise with no remainder. A block is as
// long as keeps a kernel's live registers in the first-level cache.
inline constexpr std::size_t chunk_lanes = 64;
inline constexpr std::size_t block_lanes = 256;

struct Frame {
  char* registers;
  std::size_t chunks;  // fewer at the end of a row
  const char* parameters;
  RowSpan span;  // first[0] is the block's
};

struct Step;
// Gives the step to run next, or null at the end.
using Handler = const Step* (*)(const Step* step, const Frame& frame);

// A uniform value is one element. If lanes use it, it is spread over one chunk, which then serves for all.
struct Operand {
  std::uint32_t offset = 0;  // into the registers
  std::uint32_t stride = 0;  // from chunk to chunk, in bytes
};

struct Step {
  Handler run = nullptr;
  std::uint32_t result = 0;
  std::array<Operand, 4> operands{};
  std::uint64_t immediate = 0;  // for a jump, the distance in steps
};

struct Bytecode {
  std::vector<Step> setup;  // what is the same for every block of a row
  std::vector<Step> body;
  std::uint64_t register_bytes = 0;
};

}  // namespace isokern::backends::interp

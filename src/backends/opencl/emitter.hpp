#pragma once

#include "backends/opencl/plan.hpp"

namespace isokern::backends::opencl {

// Follows the launch's parameters in the block that the entry takes. In those, each array's address has
// become an offset into its buffer.
struct GridPart {
  std::array<std::uint64_t, 3> size;
  std::array<std::uint64_t, 3> first_group;  // a large grid takes several launches
  std::uint64_t dynamic_shared_bytes;
};

// The entry takes the block, a buffer for each array, then the tables and dynamic shared memory if any.
struct Signature {
  std::vector<std::uint32_t> array_offsets;  // in the block
  bool block_is_buffer = false;              // because it is too large to be passed by value
  bool dynamic_shared = false;
};

struct Source {
  std::string text, entry;
  std::string tables;  // in a buffer, since constant memory is small, and slow when lanes differ
  Signature signature;
};

Source emit(const ItemProgram& program);

}  // namespace isokern::backends::opencl

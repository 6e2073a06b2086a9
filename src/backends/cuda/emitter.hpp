#pragma once

#include "backends/cuda/plan.hpp"

namespace isokern::backends::cuda {

// The entry's second parameter. A grid too large for one launch takes several, each with its own `first`.
struct GridPart {
  std::array<std::uint64_t, 3> size;   // in work items
  std::array<std::uint64_t, 3> first;  // in blocks
  std::array<std::uint64_t, 3> groups;
  std::uint64_t dynamic_bytes;
};

// ASCII, whatever the kernel is called.
std::string entry_name(std::string_view kernel_name);

// A launch must ask for more shared memory than this, and an entry cannot declare more.
inline constexpr std::uint64_t plain_shared_bytes = 48 << 10;

struct Emitted {
  std::string ptx;
  // Shared arrays that the entry could not declare. Each launch asks for them, with its dynamic shared
  // memory.
  std::uint64_t extra_shared_bytes = 0;
};

Emitted emit(const ThreadProgram& program);

}  // namespace isokern::backends::cuda

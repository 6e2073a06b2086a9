#pragma once

#include "backends/cuda/plan.hpp"

namespace isokern::backends::cuda {

// The entry's second parameter. A grid too large for one launch takes several, each with its own `first`.
struct GridPart {
  std::array<std::uint64_t, 3> size;   // in work items
  std::array<std::uint64_t, 3> first;  // in threads
};

// ASCII, whatever the kernel is called.
std::string entry_name(std::string_view kernel_name);

std::string emit(const ThreadProgram& program);

}  // namespace isokern::backends::cuda

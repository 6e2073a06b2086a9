// Shares a grid out among the CPU's threads, for `cpu` and `interp`.
#pragma once

#include <array>

#include "ir/module.hpp"
#include "isokern/c/plugin.h"

namespace isokern::backends {

// Items, or else groups, along x in one row. Generated code reads this as 64-bit integers.
struct RowSpan {
  std::array<std::uint64_t, 3> first;  // first[0] is a multiple of HostCode::grid_step
  std::array<std::uint64_t, 3> grid;
  std::uint64_t end;
  std::uint64_t dynamic_address, dynamic_bytes;  // the group's dynamic shared memory
};

// There is no such limit on a CPU. This one holds any kernel that a GPU can run.
inline constexpr std::uint32_t host_shared_bytes = 256 << 10;

struct HostCode {
  void (*run)(const void* parameters, const RowSpan* span, void* scratch, const void* context) = nullptr;
  const void* context = nullptr;
  unsigned grid_step = 1;
  std::uint64_t scratch_bytes = 0;  // for each thread
  // Fewer items than this are not worth another thread's time.
  std::uint64_t task_items = 1;
};

// For HostCode::task_items. `slowdown` is how many times slower than compiled code the kernel will run.
std::uint64_t items_worth_a_task(const ir::Function& kernel, unsigned slowdown);

void launch_on_host(const HostCode& code, const ik_backend_launch& launch);

}  // namespace isokern::backends

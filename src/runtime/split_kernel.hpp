#pragma once

#include <map>

#include "isokern/c/scaling.h"
#include "runtime/kernel.hpp"

// A kernel that restrict_to_piece has changed.
struct ik_split_kernel {
  ik_split_kernel(const ik_module& module, std::string_view name);

  // Of the kernel as it was written.
  std::span<const ik_parameter_info> parameters() const {
    return std::span(kernel->parameters).first(alignments.size());
  }
  // Throws unless there is an array for each parameter that takes one, and the grid has whole groups.
  void check(const ik_grid& grid, std::span<const ik_argument> arguments) const;
  // As ik_launch_piece, for what has passed `check`.
  void launch(const ik_device& device, const ik_grid& grid, ik_range rows,
              std::span<const ik_argument> arguments, std::span<const ik_window> windows,
              const ik_position* position) const;

  std::vector<std::uint64_t> alignments;  // that its accesses assume, by parameter
  std::unique_ptr<ik_kernel> kernel;

  // The items a second that each device managed in the latest split launch, copies included.
  std::mutex speeds_mutex;
  std::map<const ik_device*, double> speeds;
};

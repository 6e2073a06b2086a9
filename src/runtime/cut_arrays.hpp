// The array arguments of a split launch, held on the host while it runs, and each piece's part of them.
#pragma once

#include "runtime/split_kernel.hpp"
#include "runtime/storage.hpp"

namespace isokern::runtime {

struct CutArray {
  // In bytes, for some rows of the grid.
  ik_range owned_by(ik_range grid_rows) const;
  ik_range held_by(ik_range grid_rows) const;
  // The most that a piece of so many rows holds.
  std::uint64_t most_bytes(std::uint64_t grid_rows) const;
  bool is_whole() const { return cut.rows == 0; }

  ik_array array;
  ik_cut cut{};
  std::vector<std::size_t> parameters;  // several, if it was given more than once
  unsigned number = 0;                  // among the arrays, for errors
  bool is_written = false;
  // So many of its rows go with so many of the grid's. The last piece takes any that are left.
  std::uint64_t rows_per_step = 1, step = 1, all_grid_rows = 0;
  Storage::Contents contents = Storage::Contents::written;  // before the launch
  char* memory = nullptr;
  std::shared_ptr<ik_guard> guard{};
};

// Those that the kernel uses. Throws if the pieces could not give what one launch would.
std::vector<CutArray> cut_arrays(const ik_split_kernel& kernel, const ik_grid& grid,
                                 std::span<const ik_argument> arguments, std::span<const ik_cut> cuts);

}  // namespace isokern::runtime

#include "runtime/cut_arrays.hpp"

#include <algorithm>

#include "platform/text.hpp"
#include "runtime/snapshot.hpp"

namespace isokern::runtime {
namespace {

void match_to_grid(CutArray& cut, const ik_grid& grid) {
  const std::uint64_t rows = grid.size[grid.rank - 1], group = std::max(grid.group[grid.rank - 1], 1U);
  cut.all_grid_rows = rows;
  const bool is_row_for_row = ir::round_up(cut.cut.rows, group) == rows;
  if (is_row_for_row || cut.is_whole() || cut.cut.rows % (rows / group) != 0) return;
  cut.step = group;
  cut.rows_per_step = cut.cut.rows / (rows / group);
}

void note_contents(CutArray& cut) {
  Storage& storage = *cut.array.storage;
  const std::lock_guard lock(storage.mutex);
  cut.contents = storage.contents();
  if (storage.write_guards == 0 && (!cut.is_written || storage.read_guards == 0)) return;
  throw Failure(IK_ERROR_ARRAY_IN_USE,
                format("it $ array argument $, on which the host still holds a $ guard; let the guard go out "
                       "of scope first",
                       cut.is_written ? "writes" : "reads", cut.number,
                       storage.write_guards != 0 ? "write()" : "read()"));
}

void hold_on_host(CutArray& cut) {
  void* memory = nullptr;
  ik_guard* guard = nullptr;
  rethrow(ik_array_acquire(&cut.array, cut.is_written ? IK_HOST_WRITE : IK_HOST_READ, &memory, &guard));
  cut.guard = {guard, ik_guard_release};
  cut.memory = static_cast<char*>(memory);
}

// On a GPU each would have a buffer of its own, and neither would see the other's writes.
void refuse_overlap(const CutArray& a, const CutArray& b) {
  const std::less<> before;
  if ((a.is_written || b.is_written) && before(a.memory, b.memory + b.array.size) &&
      before(b.memory, a.memory + a.array.size)) {
    throw Failure(IK_ERROR_ARGUMENT,
                  format("array arguments $ and $ overlap, and it writes there, so they must be the same "
                         "array, cut in the same way",
                         a.number, b.number));
  }
}

}  // namespace

ik_range CutArray::owned_by(ik_range grid_rows) const {
  if (is_whole()) return {0, 0};
  const auto byte_at = [&](std::uint64_t row) {
    return (row == all_grid_rows ? cut.rows : std::min(row / step * rows_per_step, cut.rows)) *
           (array.size / cut.rows);
  };
  return {byte_at(grid_rows.first), byte_at(grid_rows.last)};
}

ik_range CutArray::held_by(ik_range grid_rows) const {
  if (is_whole()) return {0, array.size};
  const auto [first, last] = owned_by(grid_rows);
  const std::uint64_t halo = cut.halo * (array.size / cut.rows);
  return {first - std::min(first, halo), std::min(last + halo, array.size)};
}

std::uint64_t CutArray::most_bytes(std::uint64_t grid_rows) const {
  if (is_whole()) return array.size;
  const ik_range first = owned_by({0, grid_rows}),
                 last = owned_by({all_grid_rows - grid_rows, all_grid_rows});
  const std::uint64_t owned = std::max(first.last, last.last - last.first),
                      halo = cut.halo * (array.size / cut.rows);
  return owned + 2 * std::min(halo, (array.size - owned + 1) / 2);
}

std::vector<CutArray> cut_arrays(const ik_split_kernel& kernel, const ik_grid& grid,
                                 std::span<const ik_argument> arguments, std::span<const ik_cut> cuts) {
  std::vector<CutArray> arrays;
  unsigned number = 0;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const ik_parameter_info& info = kernel.parameters()[i];
    if (info.parameter.type != IK_PTR_GLOBAL) continue;
    ++number;
    const ik_array& array = *arguments[i].array;
    if ((info.reads == 0 && info.writes == 0) || array.size == 0) continue;
    const ik_cut cut{cuts[i].rows, std::min(cuts[i].halo, cuts[i].rows)};
    if (cut.rows == 0 && info.writes != 0) {
      throw Failure(IK_ERROR_ARGUMENT,
                    format("it writes array argument $, of which every piece has a whole copy", number));
    }
    if (cut.rows != 0 && array.size % cut.rows != 0) {
      throw Failure(IK_ERROR_ARGUMENT, format("array argument $ has $ bytes, which do not make $ equal rows",
                                              number, array.size, cut.rows));
    }
    auto same = std::ranges::find_if(arrays, [&](const CutArray& other) {
      return are_same(other.array, array) && other.cut.rows == cut.rows;
    });
    if (same == arrays.end()) same = arrays.insert(same, CutArray{array, cut, {}, number});
    same->cut.halo = std::max(same->cut.halo, cut.halo);
    same->parameters.push_back(i);
    same->is_written = same->is_written || info.writes != 0;
  }
  for (CutArray& array : arrays) {
    match_to_grid(array, grid);
    note_contents(array);
  }
  for (std::size_t i = 0; i < arrays.size(); ++i) {
    hold_on_host(arrays[i]);
    for (const CutArray& earlier : std::span(arrays).first(i)) refuse_overlap(earlier, arrays[i]);
  }
  return arrays;
}

}  // namespace isokern::runtime

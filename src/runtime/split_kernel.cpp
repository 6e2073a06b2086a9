#include "runtime/split_kernel.hpp"

#include <algorithm>

#include "ir/verify.hpp"
#include "passes/pipeline.hpp"
#include "passes/restrict_to_piece.hpp"
#include "platform/text.hpp"
#include "runtime/check_grid.hpp"
#include "runtime/checked_kernel.hpp"
#include "runtime/kernel_api.hpp"
#include "runtime/make_kernel.hpp"
#include "runtime/storage.hpp"

using namespace isokern;
using namespace isokern::runtime;

ik_split_kernel::ik_split_kernel(const ik_module& module, std::string_view name) {
  const std::unique_ptr<ik_module> changed = prepared_copy(module, name);
  ir::Function& function = changed->module.functions[0];
  alignments = passes::restrict_to_piece(changed->module, function);
  passes::simplify(function);
  passes::remove_dead_code(function);
  ir::verify(changed->module);
  kernel = make_kernel(*changed, name, checks_are_on());
}

void ik_split_kernel::check(const ik_grid& grid, std::span<const ik_argument> arguments) const {
  const auto refuse = [](const std::string& fault) { throw Failure(IK_ERROR_ARGUMENT, fault); };
  if (arguments.size() != parameters().size())
    refuse(format("it takes $ arguments, and was given $", parameters().size(), arguments.size()));
  unsigned arrays = 0;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    if (parameters()[i].parameter.type != IK_PTR_GLOBAL) continue;
    ++arrays;
    if (arguments[i].array == nullptr)
      refuse(format("array argument $ is missing, or has been moved from", arrays));
  }
  check_grid_shape(*kernel, grid);
}

void ik_split_kernel::launch(const ik_device& device, const ik_grid& grid, ik_range rows,
                             std::span<const ik_argument> arguments, std::span<const ik_window> windows,
                             const ik_position* position) const {
  using passes::PieceParameters;
  std::optional<Failure> of_item;
  try {
    const std::uint32_t slowest = grid.rank - 1;
    const std::uint64_t group = std::max(grid.group[slowest], 1U);
    if (rows.first > rows.last || rows.last > grid.size[slowest] || rows.first % group != 0 ||
        rows.last % group != 0) {
      throw Failure(IK_ERROR_ARGUMENT, format("the rows [$, $) are not whole groups of $ in a grid of $",
                                              rows.first, rows.last, group, grid.size[slowest]));
    }
    std::vector<std::uint64_t> added;
    for (std::uint32_t axis = 0; axis < 3; ++axis) {
      const std::uint64_t first = axis == slowest ? rows.first : 0,
                          size = axis <= slowest ? grid.size[axis] : 1,
                          across = axis <= slowest ? std::max(grid.group[axis], 1U) : 1;
      added.insert(added.end(), {first, size, first / across, size / across});
    }
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      if (parameters()[i].parameter.type != IK_PTR_GLOBAL) continue;
      const auto [start, owned] = windows[i];
      const std::uint64_t size = arguments[i].array->size, element = parameters()[i].parameter.size,
                          owned_size = owned.last - owned.first;
      const auto refuse = [&](const std::string& fault) {
        const std::size_t arrays_before =
            (added.size() - 3 * PieceParameters::per_axis) / PieceParameters::per_array;
        throw Failure(IK_ERROR_ARGUMENT, format("the piece of array argument $ $", arrays_before + 1, fault));
      };
      if (start > INT64_MAX - size) refuse("ends past 2^63 bytes");
      if (owned.first > owned.last || (owned_size != 0 && (owned.first < start || owned.last > start + size)))
        refuse("does not hold all that it owns");
      if (start % element != 0 || owned.first % element != 0 || owned_size % element != 0)
        refuse(format("does not have whole elements of $ bytes", element));
      if (start % alignments[i] != 0)
        refuse(
            format("does not start at a multiple of $ bytes, as the kernel's accesses need", alignments[i]));
      added.insert(added.end(),
                   {start / element, size / element, owned.first / element, owned_size / element});
    }
    std::vector<ik_argument> all(arguments.begin(), arguments.end());
    for (const std::uint64_t& number : added) all.push_back({nullptr, &number, sizeof number});

    ik_grid piece = grid;
    piece.size[slowest] = rows.last - rows.first;
    of_item = launch_best_variant(*kernel, device, piece, all, {rows.first, grid.size[slowest]});
  } catch (const Failure& failure) {
    throw launch_failure(*kernel, &device, position, failure);
  }
  if (of_item) throw Failure(*of_item);
}

ik_status ik_split_kernel_create(const ik_module* module, const char* name, ik_split_kernel** kernel) {
  return catching([&] {
    not_null(kernel, "the result");
    *kernel = new ik_split_kernel(*not_null(module, "the module"), not_null(name, "the name"));
  });
}

void ik_split_kernel_release(ik_split_kernel* kernel) { delete kernel; }

ik_status ik_launch_piece(ik_split_kernel* kernel, ik_device* device, const ik_grid* grid,
                          const ik_range* rows, const ik_argument* arguments, const ik_window* windows,
                          size_t argument_count, const ik_position* position) {
  return catching([&] {
    not_null(kernel, "the kernel");
    ik_grid queued = *not_null(grid, "the grid");
    if (device == nullptr) {
      device = &current_device();
      if (queued.queue == nullptr) queued.queue = chosen_queue;
    }
    if (argument_count != 0) {
      not_null(arguments, "the list of arguments");
      not_null(windows, "the list of windows");
    }
    try {
      kernel->check(queued, {arguments, argument_count});
    } catch (const Failure& failure) {
      throw launch_failure(*kernel->kernel, device, position, failure);
    }
    kernel->launch(*device, queued, *not_null(rows, "the range of rows"), {arguments, argument_count},
                   {windows, argument_count}, position);
  });
}

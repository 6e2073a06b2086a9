#include "runtime/check_grid.hpp"

#include <algorithm>

#include "platform/failure.hpp"
#include "platform/text.hpp"

namespace isokern::runtime {
namespace {

[[noreturn]] void refuse_grid(const std::string& fault) { throw Failure(IK_ERROR_ARGUMENT, fault); }

bool has_no_items(const ik_grid& grid) { return std::count(grid.size, grid.size + grid.rank, 0) != 0; }
bool names_groups(const ik_grid& grid) { return std::ranges::count(grid.group, 0) != 3; }

void check_groups(const ir::GroupNeeds& needs, const ik_device_info& device, const ik_grid& grid) {
  std::uint64_t items = 1;
  for (std::size_t axis = 0; axis < grid.rank; ++axis)
    items = std::min<std::uint64_t>(items * grid.group[axis], UINT32_MAX);
  if (items > device.group_items)
    refuse_grid(format("a group has $ items, and the device's limit is $", items, device.group_items));
  const std::uint64_t shared = needs.shared_bytes + grid.shared_bytes;
  if (shared > device.shared_bytes)
    refuse_grid(format("a group needs $ bytes of shared memory, and the device's limit is $", shared,
                       device.shared_bytes));
  if (needs.dynamic_shared && grid.shared_bytes == 0)
    refuse_grid(
        "it uses dynamic shared memory, and the grid gives it none; see with_shared_bytes, WithSharedBytes "
        "or in_groups");
}

}  // namespace

void check_grid_shape(const ik_kernel& kernel, const ik_grid& grid) {
  if (grid.rank < 1 || grid.rank > 3 || (kernel.rank != 0 && grid.rank != kernel.rank)) {
    refuse_grid(format("it takes a grid of rank $, and was given one of rank $",
                       kernel.rank == 0 ? "1 to 3" : std::to_string(kernel.rank), grid.rank));
  }
  if (has_no_items(grid)) return;
  std::uint64_t room = std::uint64_t{1} << 62;
  for (std::size_t axis = 0; axis + 1 < grid.rank; ++axis) room /= grid.size[axis];
  if (grid.size[grid.rank - 1] > room) refuse_grid("the grid has more than 2^62 items");
  if (!names_groups(grid)) return;
  for (std::size_t axis = 0; axis < grid.rank; ++axis) {
    const std::uint32_t across = grid.group[axis];
    if (across == 0 || grid.size[axis] % across != 0)
      refuse_grid(format("a group $ across does not divide a grid $ across", across, grid.size[axis]));
  }
}

void check_grid(const ik_kernel& kernel, const ik_device& device, const ik_grid& grid) {
  if (device.info.usable == 0)
    throw Failure(IK_ERROR_NO_DEVICE, "that device was rejected: " + device.reason);
  check_grid_shape(kernel, grid);
  if (has_no_items(grid)) return;
  if (names_groups(grid)) {
    check_groups(kernel.needs, device.info, grid);
  } else if (kernel.needs.groups) {
    refuse_grid(
        "its items cooperate, so the grid must name its groups, as with ik::groups, InGroupsOf or "
        "in_groups");
  }
}

}  // namespace isokern::runtime

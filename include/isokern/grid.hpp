#pragma once

#include <algorithm>

#include "isokern/c/runtime.h"
#include "isokern/shape.hpp"

namespace isokern {

// How many work items a launch has: n, {rows, columns}, {planes, rows, columns}, or an array's shape().
class Grid {
 public:
  template <std::integral I>
  Grid(I length, const ik_position& position = detail::here()) : Grid(Shape<1>(length, position), position) {}
  Grid(detail::Extent rows, detail::Extent columns) : Grid(Shape<2>(rows, columns), rows.position) {}
  Grid(detail::Extent planes, detail::Extent rows, detail::Extent columns)
      : Grid(Shape<3>(planes, rows, columns), planes.position) {}
  template <std::size_t Rank>
  Grid(const Shape<Rank>& shape, const ik_position& position = detail::here())
      : grid_{Rank, {1, 1, 1}, {0, 0, 0}, 0, nullptr}, position_(position) {
    for (std::size_t axis = 0; axis < Rank; ++axis) grid_.size[axis] = shape[Rank - 1 - axis];
  }

  // For kernels whose items cooperate. The grid grows to whole groups, so there may be items past its end.
  Grid in_groups_of(const Grid& group) const {
    if (group.grid_.rank != grid_.rank)
      detail::reject(position_, "the group and the grid have different ranks");
    Grid grouped = *this;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const std::uint64_t size = group.grid_.size[axis];
      if (size == 0 || size > UINT32_MAX)
        detail::reject(position_, "a group cannot be " + std::to_string(size) + " items across");
      grouped.grid_.group[axis] = static_cast<std::uint32_t>(size);
      grouped.grid_.size[axis] += (size - grid_.size[axis] % size) % size;
    }
    return grouped;
  }

  // What ik::dynamic_shared gives each group.
  Grid with_shared_bytes(detail::Extent bytes) const {
    Grid changed = *this;
    changed.grid_.shared_bytes = static_cast<std::uint32_t>((std::min<std::size_t>)(bytes.size, UINT32_MAX));
    return changed;
  }

  const ik_grid& grid() const { return grid_; }
  const ik_position& position() const { return position_; }

 private:
  friend Grid groups(Grid count, const Grid& size);

  ik_grid grid_;
  ik_position position_;
};

// A grid by its groups, as in CUDA: ik::groups(count, 256), ik::groups({rows, columns}, {16, 16}).
inline Grid groups(Grid count, const Grid& size) {
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const std::uint64_t across = size.grid_.size[axis];
    std::uint64_t& items = count.grid_.size[axis];
    items = across != 0 && items > INT64_MAX / across ? INT64_MAX : items * across;  // the launch refuses it
  }
  return count.in_groups_of(size);
}

}  // namespace isokern

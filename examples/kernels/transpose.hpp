// A group turns one tile over in shared memory, so that it both reads and writes along rows.
#pragma once

#include <isokern/isokern.hpp>

namespace examples::transpose {

namespace ik = isokern;

constexpr int tile_size = 32, group_rows = 8;

// One group of group_rows by tile_size for each tile of `in`. Both extents are multiples of tile_size.
inline void turn_over(ik::View<const float, 2> in, ik::View<float, 2> out) {
  // The spare column puts a column's elements in different banks of a GPU's shared memory.
  auto tile = ik::shared<float, tile_size, tile_size + 1>();
  auto [tile_row, tile_column] = ik::group_index<2>();
  auto [y, x] = ik::local_index<2>();
  auto top = tile_row * tile_size, left = tile_column * tile_size;
  for (int k = 0; k < tile_size; k += group_rows) tile(y + k, x) = in(top + y + k, left + x);
  ik::barrier();
  for (int k = 0; k < tile_size; k += group_rows) out(left + y + k, top + x) = tile(x, y + k);
}

}  // namespace examples::transpose

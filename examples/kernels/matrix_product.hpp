// c = a b. A group computes one tile of c, from tiles of a and b that its items fetch together.
#pragma once

#include <isokern/isokern.hpp>

namespace examples::matrix_product {

namespace ik = isokern;

constexpr int tile_size = 16;

// One item for each element of c, in groups of one tile. Every extent is a multiple of tile_size.
inline void multiply(ik::View<const float, 2> a, ik::View<const float, 2> b, ik::View<float, 2> c) {
  auto a_tile = ik::shared<float, tile_size, tile_size>();
  auto b_tile = ik::shared<float, tile_size, tile_size>();
  auto [row, column] = ik::index<2>();
  auto [y, x] = ik::local_index<2>();
  ik::Value<float> sum = 0;
  for (auto first : ik::range(0, a.extent(1), tile_size)) {
    a_tile(y, x) = a(row, first + x);
    b_tile(y, x) = b(first + y, column);
    ik::barrier();
    for (int k = 0; k < tile_size; ++k) sum += a_tile(y, k) * b_tile(k, x);
    ik::barrier();
  }
  c(row, column) = sum;
}

}  // namespace examples::matrix_product

// reduce over a tile. Every thread gets the result.
#pragma once

#include "../cooperative_groups.h"

#include "../isokern_cuda/hide_macros.h"

#ifdef __CUDA__

namespace cooperative_groups {

#define __ISOKERN_COMBINER(name, combined)                       \
  template <class T>                                             \
  struct name {                                                  \
    __device__ T operator()(T a, T b) const { return combined; } \
  };
__ISOKERN_COMBINER(plus, a + b)
__ISOKERN_COMBINER(less, b < a ? b : a)
__ISOKERN_COMBINER(greater, a < b ? b : a)
__ISOKERN_COMBINER(bit_and, (a & b))
__ISOKERN_COMBINER(bit_or, a | b)
__ISOKERN_COMBINER(bit_xor, a ^ b)
#undef __ISOKERN_COMBINER

template <unsigned Size, class T, class Combine>
__ISOKERN_DEVICE T reduce(const __isokern::WarpTile<Size>& tile, T value, Combine combine) {
  for (unsigned bit = Size / 2; bit != 0; bit /= 2) value = combine(value, tile.shfl_xor(value, bit));
  return value;
}

template <unsigned Size, class T, class Combine>
__ISOKERN_DEVICE T reduce(const __isokern::WideTile<Size>& tile, T value, Combine combine) {
  const T* const parts =
      tile.of_each_warp(cooperative_groups::reduce(__isokern::WarpTile<32>(), value, combine));
  T total = parts[0];
  for (unsigned warp = 1; warp < Size / 32; ++warp) total = combine(total, parts[warp]);
  return total;
}

}  // namespace cooperative_groups

#endif

#include "../isokern_cuda/restore_macros.h"

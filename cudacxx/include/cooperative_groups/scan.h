// Scans over a tile of at most a warp.
#pragma once

#include "reduce.h"

#include "../isokern_cuda/hide_macros.h"

#ifdef __CUDA__

namespace cooperative_groups {

template <unsigned Size, class T, class Combine = plus<T>>
__ISOKERN_DEVICE T inclusive_scan(const __isokern::WarpTile<Size>& tile, T value,
                                  Combine combine = Combine()) {
  for (unsigned step = 1; step < Size; step *= 2) {
    const T before = tile.shfl_up(value, step);
    if (tile.thread_rank() >= step) value = combine(before, value);
  }
  return value;
}

// The first thread gets T().
template <unsigned Size, class T, class Combine = plus<T>>
__ISOKERN_DEVICE T exclusive_scan(const __isokern::WarpTile<Size>& tile, T value,
                                  Combine combine = Combine()) {
  const T before = tile.shfl_up(cooperative_groups::inclusive_scan(tile, value, combine), 1);
  return tile.thread_rank() == 0 ? T() : before;
}

}  // namespace cooperative_groups

#endif

#include "../isokern_cuda/restore_macros.h"

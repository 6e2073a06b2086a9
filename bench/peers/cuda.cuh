// What nvcc's peers share: error checks, and the two usual shapes of a launch.
#pragma once

#include <cuda_runtime.h>

#include <stdexcept>
#include <string>

#include "peers/peer.hpp"

namespace bench {

inline void check(cudaError_t status) {
  if (status != cudaSuccess) throw std::runtime_error(std::string("CUDA: ") + cudaGetErrorString(status));
}

constexpr int block_size = 256;

inline int blocks_to_cover(int items, int per_block = block_size) {
  return (items + per_block - 1) / per_block;
}

// Enough to fill the device several times over.
inline int blocks_to_stride() {
  int device = 0, multiprocessors = 0;
  check(cudaGetDevice(&device));
  check(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, device));
  return 32 * multiprocessors;
}

// The same two shapes over a square. A grid that strides does so down the rows.
const dim3 tile(32, 8);

inline dim3 tiles(int side, bool strides) {
  const int across = blocks_to_cover(side, tile.x);
  return dim3(across, strides ? blocks_to_cover(blocks_to_stride(), across) : blocks_to_cover(side, tile.y));
}

}  // namespace bench

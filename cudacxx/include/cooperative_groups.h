// Blocks, their tiles, and the grid for indexing.
#pragma once

#include "cuda_runtime.h"

#include "isokern_cuda/hide_macros.h"

#ifdef __CUDA__

namespace cooperative_groups {

// A block, or a tile of at most a warp.
class thread_group {
 public:
  __device__ unsigned long long thread_rank() const { return rank_; }
  __device__ unsigned long long num_threads() const { return size_; }
  __device__ unsigned long long size() const { return size_; }
  __device__ void sync() const { is_block_ ? __syncthreads() : __syncwarp(members()); }

 protected:
  __device__ thread_group(unsigned size, bool is_block)
      : rank_(__isokern::rank_in_block() & (is_block ? ~0U : size - 1)), size_(size), is_block_(is_block) {}

  // A tile's lanes.
  __device__ unsigned members() const { return ~0U >> (-size_ & 31) << (__isokern::lane() & -size_); }

 private:
  friend __device__ thread_group tiled_partition(const thread_group& parent, unsigned size);

  unsigned rank_, size_;
  bool is_block_;
};

__device__ inline thread_group tiled_partition(const thread_group&, unsigned size) {
  if (size - 1 > 31 || (size & (size - 1)) != 0) {
    __isokern_op<void>("assert", "a tile's size is 1, 2, 4, 8, 16 or 32", __FILE__, __LINE__);
  }
  return thread_group(size, false);
}

class thread_block : public thread_group {
 public:
  __device__ thread_block() : thread_group(size(), true) {}

  __ISOKERN_DEVICE unsigned thread_rank() { return __isokern::rank_in_block(); }
  __ISOKERN_DEVICE unsigned num_threads() { return blockDim.x * blockDim.y * blockDim.z; }
  __ISOKERN_DEVICE unsigned size() { return num_threads(); }
  __ISOKERN_DEVICE dim3 group_index() { return blockIdx; }
  __ISOKERN_DEVICE dim3 thread_index() { return threadIdx; }
  __ISOKERN_DEVICE dim3 dim_threads() { return blockDim; }
  __ISOKERN_DEVICE dim3 group_dim() { return blockDim; }
  __ISOKERN_DEVICE void sync() { __syncthreads(); }
};

// Tiles take the shared memory that they need themselves.
template <unsigned... Sizes>
struct block_tile_memory {};

__ISOKERN_DEVICE thread_block this_thread_block() { return thread_block(); }
template <unsigned... Sizes>
__ISOKERN_DEVICE thread_block this_thread_block(block_tile_memory<Sizes...>&) {
  return thread_block();
}

class grid_group {
 public:
  __ISOKERN_DEVICE unsigned long long block_rank() {
    return (1ULL * blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  }
  __ISOKERN_DEVICE unsigned long long num_blocks() { return 1ULL * gridDim.x * gridDim.y * gridDim.z; }
  __ISOKERN_DEVICE unsigned long long thread_rank() {
    return block_rank() * thread_block::size() + thread_block::thread_rank();
  }
  __ISOKERN_DEVICE unsigned long long num_threads() { return num_blocks() * thread_block::size(); }
  __ISOKERN_DEVICE unsigned long long size() { return num_threads(); }
  __ISOKERN_DEVICE dim3 block_index() { return blockIdx; }
  __ISOKERN_DEVICE dim3 dim_blocks() { return gridDim; }
  __ISOKERN_DEVICE dim3 group_dim() { return gridDim; }
  // Whether it can synchronise.
  __ISOKERN_DEVICE bool is_valid() { return false; }
  __ISOKERN_DEVICE void sync() { __ISOKERN_REFUSE_CALL("grid_group::sync: launch two kernels"); }
};

__ISOKERN_DEVICE grid_group this_grid() { return grid_group(); }

}  // namespace cooperative_groups

#include "isokern_cuda/tiles.h"

namespace cooperative_groups {

template <class Group>
__ISOKERN_DEVICE void sync(const Group& group) {
  group.sync();
}
template <class Group>
__ISOKERN_DEVICE auto thread_rank(const Group& group) -> decltype(group.thread_rank()) {
  return group.thread_rank();
}
template <class Group>
__ISOKERN_DEVICE auto group_size(const Group& group) -> decltype(group.size()) {
  return group.size();
}

// Which threads run together differs from device to device.
#define __ISOKERN_UNAVAILABLE(what) __attribute__((unavailable("Isokern does not support " what)))
class __ISOKERN_UNAVAILABLE("coalesced groups: use a tile") coalesced_group;
__device__ thread_group coalesced_threads() __ISOKERN_UNAVAILABLE("coalesced groups: use a tile");
__device__ thread_group labeled_partition(const thread_group&, int) __ISOKERN_UNAVAILABLE("coalesced groups");
__device__ thread_group binary_partition(const thread_group&, bool) __ISOKERN_UNAVAILABLE("coalesced groups");
__device__ thread_group this_cluster() __ISOKERN_UNAVAILABLE("clusters");
#undef __ISOKERN_UNAVAILABLE

}  // namespace cooperative_groups

#else

// Shared headers give this an alias.
namespace cooperative_groups {}

#endif

#include "isokern_cuda/restore_macros.h"

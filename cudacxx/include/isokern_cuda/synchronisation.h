// Barriers and fences.
#pragma once

#include "operation.h"

// Clang has a builtin of this name, which cannot be redefined.
#define __syncthreads __isokern_syncthreads
__ISOKERN_DEVICE void __syncthreads() { __isokern_op<void>("barrier"); }

__ISOKERN_DEVICE int __syncthreads_count(int vote) {
  return static_cast<int>(__isokern_op<unsigned>("barrier_count.u", vote != 0));
}
__ISOKERN_DEVICE int __syncthreads_or(int vote) { return __syncthreads_count(vote) != 0; }
__ISOKERN_DEVICE int __syncthreads_and(int vote) { return __syncthreads_count(!vote) == 0; }

__ISOKERN_DEVICE void __syncwarp(unsigned members = ~0U) { __isokern_op<void>("warp_sync.u", members); }

__ISOKERN_DEVICE void __threadfence_block() {
  __isokern_op<void>("fence # #", __isokern::sequential, __isokern::block_scope);
}
__ISOKERN_DEVICE void __threadfence() {
  __isokern_op<void>("fence # #", __isokern::sequential, __isokern::device_scope);
}
__ISOKERN_DEVICE void __threadfence_system() {
  __isokern_op<void>("fence # #", __isokern::sequential, __isokern::system_scope);
}

// CUDA allows any sleep from none to twice the time asked for.
__ISOKERN_DEVICE void __nanosleep(unsigned) {}

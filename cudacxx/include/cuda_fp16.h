// 16-bit floats, on the host and on devices.
#pragma once

// Programs test for this name.
#define __CUDA_FP16_H__

#include "isokern_cuda/hide_macros.h"

#include "cuda_runtime.h"
#include "isokern_cuda/half.h"
#include "isokern_cuda/half2.h"

#ifdef __CUDA__

__ISOKERN_SHUFFLES(__half, unsigned short)
__ISOKERN_SHUFFLES(__half2, unsigned)

__ISOKERN_DEVICE __half atomicAdd(__half* at, __half value) {
  return __ushort_as_half(__isokern::atomic_update<__isokern::device_scope>(
      &at->__x, [=](unsigned short old) { return __hadd(__ushort_as_half(old), value).__x; }));
}

__ISOKERN_DEVICE __half2 atomicAdd(__half2* at, __half2 value) {
  using __isokern::bits_as;
  return bits_as<__half2>(__isokern::atomic_update<__isokern::device_scope>(
      reinterpret_cast<unsigned*>(at),
      [=](unsigned old) { return bits_as<unsigned>(__hadd2(bits_as<__half2>(old), value)); }));
}

#endif

#include "isokern_cuda/restore_macros.h"

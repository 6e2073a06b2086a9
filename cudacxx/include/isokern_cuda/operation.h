// How the device headers reach the IR's operations, which docs/ir.md lists.
#pragma once

#include "../host_defines.h"

// Never defined: the importer replaces each call. ".u" after the name makes the integers unsigned, and each
// " #" takes one leading argument as an immediate.
template <class R, class... A>
__device__ R __isokern_op(const char* name, A... arguments);

// A build error, if a kernel reaches it.
#define __ISOKERN_REFUSE_CALL(what) __isokern_op<void>("refuse", "Isokern does not support " what)

#define __ISOKERN_REFUSED_FUNCTION(R, name, advice) \
  template <class... A>                             \
  __ISOKERN_DEVICE R name(A...) {                   \
    __ISOKERN_REFUSE_CALL(#name advice);            \
    return (R)0;                                    \
  }

namespace __isokern {

// The numbers are those of isokern/c/build.h.
constexpr int from_lane = 0, up = 1, down = 2, butterfly = 3;
constexpr int relaxed = 0, sequential = 4;
constexpr int block_scope = 0, device_scope = 1, system_scope = 2;

// To the nearest, towards zero, up and down, as CUDA names them.
enum Rounding { rn, rz, ru, rd };

template <bool condition, class T>
struct Only {};
template <class T>
struct Only<true, T> {
  typedef T type;
};

template <class To, class From>
__ISOKERN_BOTH To bits_as(From from) {
  return __builtin_bit_cast(To, from);
}

}  // namespace __isokern

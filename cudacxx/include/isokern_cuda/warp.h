// Shuffles, votes, matches and reductions. A warp is 32 threads on every device.
#pragma once

#include "../device_launch_parameters.h"
#include "operation.h"

namespace __isokern {

__ISOKERN_DEVICE unsigned rank_in_block() {
  return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}
__ISOKERN_DEVICE unsigned lane() { return rank_in_block() & 31; }

// `width` divides the warp into parts. A thread whose source lies past its own part keeps its value.
template <int mode, class T>
__ISOKERN_DEVICE T shuffle(unsigned members, T value, unsigned operand, unsigned width) {
  const unsigned last = width - 1, step = operand & 31, place = lane() & last;
  const T got = __isokern_op<T>("shuffle.u #", mode, members, value,
                                mode == from_lane ? (lane() & ~last) | (step & last) : step);
  const bool inside = mode == up     ? step <= place
                      : mode == down ? place + step <= last
                                     : (lane() ^ step) <= (lane() | last);
  return (mode == from_lane) | (width == 32) | inside ? got : value;
}

// Combines the members' values in the order of their lanes.
template <class T, class Combine>
__ISOKERN_DEVICE T reduce_lanes(unsigned members, T value, Combine combine) {
  unsigned left = __isokern_op<unsigned>("ballot.u", members, true) & members;
  T total = shuffle<from_lane>(members, value, __builtin_ctz(left), 32);
  while ((left &= left - 1) != 0)
    total = combine(total, shuffle<from_lane>(members, value, __builtin_ctz(left), 32));
  return total;
}

}  // namespace __isokern

__ISOKERN_DEVICE unsigned __ballot_sync(unsigned members, int vote) {
  return __isokern_op<unsigned>("ballot.u", members, vote != 0) & members;
}
__ISOKERN_DEVICE int __any_sync(unsigned members, int vote) { return __ballot_sync(members, vote) != 0; }
__ISOKERN_DEVICE int __all_sync(unsigned members, int vote) { return __ballot_sync(members, !vote) == 0; }
__ISOKERN_DEVICE int __uni_sync(unsigned members, int vote) {
  const int any = __any_sync(members, vote), all = __all_sync(members, vote);
  return any == all;
}

#define __ISOKERN_SHUFFLE(name, mode, T, Operand, Bits)                                                 \
  __ISOKERN_DEVICE T name(unsigned members, T value, Operand operand, int width = 32) {                 \
    return __isokern::bits_as<T>(                                                                       \
        __isokern::shuffle<__isokern::mode>(members, __isokern::bits_as<Bits>(value), operand, width)); \
  }
#define __ISOKERN_SHUFFLES(T, Bits)                            \
  __ISOKERN_SHUFFLE(__shfl_sync, from_lane, T, int, Bits)      \
  __ISOKERN_SHUFFLE(__shfl_up_sync, up, T, unsigned, Bits)     \
  __ISOKERN_SHUFFLE(__shfl_down_sync, down, T, unsigned, Bits) \
  __ISOKERN_SHUFFLE(__shfl_xor_sync, butterfly, T, int, Bits)

#define __ISOKERN_WARP_FUNCTIONS(T, Bits)                                                         \
  __ISOKERN_SHUFFLES(T, T)                                                                        \
  __ISOKERN_DEVICE unsigned __match_any_sync(unsigned members, T value) {                         \
    return __isokern_op<unsigned>("match.u", members, __isokern::bits_as<Bits>(value)) & members; \
  }                                                                                               \
  __ISOKERN_DEVICE unsigned __match_all_sync(unsigned members, T value, int* same) {              \
    const unsigned matching = __match_any_sync(members, value);                                   \
    *same = matching == __ballot_sync(members, 1);                                                \
    return *same ? members : 0;                                                                   \
  }
__ISOKERN_WARP_FUNCTIONS(int, unsigned)
__ISOKERN_WARP_FUNCTIONS(unsigned, unsigned)
__ISOKERN_WARP_FUNCTIONS(long, unsigned long)
__ISOKERN_WARP_FUNCTIONS(unsigned long, unsigned long)
__ISOKERN_WARP_FUNCTIONS(long long, unsigned long long)
__ISOKERN_WARP_FUNCTIONS(unsigned long long, unsigned long long)
__ISOKERN_WARP_FUNCTIONS(float, unsigned)
__ISOKERN_WARP_FUNCTIONS(double, unsigned long long)
#undef __ISOKERN_WARP_FUNCTIONS

#define __ISOKERN_REDUCE(name, T, combined)                                                 \
  __ISOKERN_DEVICE T __reduce_##name##_sync(unsigned members, T value) {                    \
    return __isokern::reduce_lanes(members, value, [](T a, T b) -> T { return combined; }); \
  }
__ISOKERN_REDUCE(add, int, 0U + a + b)
__ISOKERN_REDUCE(min, int, a < b ? a : b)
__ISOKERN_REDUCE(max, int, a < b ? b : a)
__ISOKERN_REDUCE(add, unsigned, a + b)
__ISOKERN_REDUCE(min, unsigned, a < b ? a : b)
__ISOKERN_REDUCE(max, unsigned, a < b ? b : a)
__ISOKERN_REDUCE(and, unsigned, (a & b))
__ISOKERN_REDUCE(or, unsigned, a | b)
__ISOKERN_REDUCE(xor, unsigned, a ^ b)
#undef __ISOKERN_REDUCE

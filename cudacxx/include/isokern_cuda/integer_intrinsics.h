// Bit counts, wide products and the like.
#pragma once

#include "operation.h"

__ISOKERN_DEVICE int __popc(unsigned x) { return __isokern_op<unsigned>("popcount.u", x); }
__ISOKERN_DEVICE int __popcll(unsigned long long x) {
  return __isokern_op<unsigned long long>("popcount.u", x);
}
__ISOKERN_DEVICE int __clz(int x) { return __isokern_op<int>("countl_zero", x); }
__ISOKERN_DEVICE int __clzll(long long x) { return __isokern_op<long long>("countl_zero", x); }
__ISOKERN_DEVICE int __ffs(int x) { return 32 - __clz(x & (0U - x)); }
__ISOKERN_DEVICE int __ffsll(long long x) { return 64 - __clzll(x & (0ULL - x)); }
__ISOKERN_DEVICE unsigned __brev(unsigned x) { return __builtin_bitreverse32(x); }
__ISOKERN_DEVICE unsigned long long __brevll(unsigned long long x) { return __builtin_bitreverse64(x); }

__ISOKERN_DEVICE int __mulhi(int a, int b) { return __isokern_op<int>("mul_high", a, b); }
__ISOKERN_DEVICE unsigned __umulhi(unsigned a, unsigned b) {
  return __isokern_op<unsigned>("mul_high.u", a, b);
}
__ISOKERN_DEVICE long long __mul64hi(long long a, long long b) {
  return __isokern_op<long long>("mul_high", a, b);
}
__ISOKERN_DEVICE unsigned long long __umul64hi(unsigned long long a, unsigned long long b) {
  return __isokern_op<unsigned long long>("mul_high.u", a, b);
}
__ISOKERN_DEVICE unsigned __umul24(unsigned a, unsigned b) { return (a & 0xffffff) * (b & 0xffffff); }
__ISOKERN_DEVICE int __mul24(int a, int b) {
  return unsigned(int(unsigned(a) << 8) >> 8) * (int(unsigned(b) << 8) >> 8);
}

__ISOKERN_DEVICE unsigned __usad(unsigned a, unsigned b, unsigned sum) {
  return sum + (a < b ? b - a : a - b);
}
__ISOKERN_DEVICE unsigned __sad(int a, int b, unsigned sum) { return a < b ? sum + b - a : sum + a - b; }

// Means that cannot overflow, rounded down and up.
__ISOKERN_DEVICE int __hadd(int a, int b) { return (a & b) + ((a ^ b) >> 1); }
__ISOKERN_DEVICE int __rhadd(int a, int b) { return (a | b) - ((a ^ b) >> 1); }
__ISOKERN_DEVICE unsigned __uhadd(unsigned a, unsigned b) { return (a & b) + ((a ^ b) >> 1); }
__ISOKERN_DEVICE unsigned __urhadd(unsigned a, unsigned b) { return (a | b) - ((a ^ b) >> 1); }

namespace __isokern {
__ISOKERN_DEVICE unsigned long long joined(unsigned low, unsigned high) {
  return static_cast<unsigned long long>(high) << 32 | low;
}
}  // namespace __isokern

__ISOKERN_DEVICE unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned shift) {
  return __isokern::joined(low, high) << (shift < 32 ? shift : 32) >> 32;
}
__ISOKERN_DEVICE unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned shift) {
  return __isokern::joined(low, high) >> (shift < 32 ? shift : 32);
}
__ISOKERN_DEVICE unsigned __funnelshift_l(unsigned low, unsigned high, unsigned shift) {
  return __funnelshift_lc(low, high, shift & 31);
}
__ISOKERN_DEVICE unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift) {
  return __funnelshift_rc(low, high, shift & 31);
}

__ISOKERN_DEVICE unsigned __byte_perm(unsigned low, unsigned high, unsigned selectors) {
  const auto byte = [=](int i) -> unsigned {
    return (__isokern::joined(low, high) >> 8 * (selectors >> 4 * i & 7) & 0xff) << 8 * i;
  };
  return byte(0) | byte(1) | byte(2) | byte(3);
}

#define __ISOKERN_DOT_PRODUCTS(T, Byte, Short)                                         \
  __ISOKERN_DEVICE T __dp4a(T a, T b, T sum) {                                         \
    return unsigned(sum) + (Byte)(a) * (Byte)(b) + (Byte)(a >> 8) * (Byte)(b >> 8) +   \
           (Byte)(a >> 16) * (Byte)(b >> 16) + (Byte)(a >> 24) * (Byte)(b >> 24);      \
  }                                                                                    \
  __ISOKERN_DEVICE T __dp2a_lo(T a, T b, T sum) {                                      \
    return unsigned(sum) + (Short)(a) * (Byte)(b) + (Short)(a >> 16) * (Byte)(b >> 8); \
  }                                                                                    \
  __ISOKERN_DEVICE T __dp2a_hi(T a, T b, T sum) { return __dp2a_lo(a, b >> 16, sum); }
__ISOKERN_DOT_PRODUCTS(int, signed char, short)
__ISOKERN_DOT_PRODUCTS(unsigned, unsigned char, unsigned short)
#undef __ISOKERN_DOT_PRODUCTS

// atomicAdd and its kin, in each scope. All are relaxed, and give the old value.
#pragma once

#include "operation.h"

namespace __isokern {

// Replaces *at by change(*at).
template <int scope, class Change>
__ISOKERN_DEVICE unsigned atomic_update(unsigned* at, Change change) {
  unsigned seen = __isokern_op<unsigned>("atomic_load.u # #", relaxed, scope, at), expected;
  do {
    expected = seen;
    seen = __isokern_op<unsigned>("atomic_cas.u # #", relaxed, scope, at, expected, change(expected));
  } while (seen != expected);
  return seen;
}

// The IR has no atomics of 16 bits, so this works on the word that holds them.
template <int scope, class Change>
__ISOKERN_DEVICE unsigned short atomic_update(unsigned short* at, Change change) {
  const unsigned place = reinterpret_cast<__UINTPTR_TYPE__>(at) / 2 % 2, shift = 16 * place;
  return atomic_update<scope>(reinterpret_cast<unsigned*>(at - place),
                              [=](unsigned word) {
                                const unsigned changed = change(static_cast<unsigned short>(word >> shift));
                                return (word & ~(0xffffU << shift)) | changed << shift;
                              }) >>
         shift;
}

}  // namespace __isokern

#define __ISOKERN_ATOMIC(name, operation, scope, T)                                 \
  __ISOKERN_DEVICE T name(T* at, T value) {                                         \
    return __isokern_op<T>(operation " # #", __isokern::relaxed, scope, at, value); \
  }

#define __ISOKERN_INTEGER_ATOMICS(suffix, scope, T, sign)                                             \
  __ISOKERN_ATOMIC(atomicAdd##suffix, "atomic_add" sign, scope, T)                                    \
  __ISOKERN_ATOMIC(atomicExch##suffix, "atomic_exchange" sign, scope, T)                              \
  __ISOKERN_ATOMIC(atomicMin##suffix, "atomic_min" sign, scope, T)                                    \
  __ISOKERN_ATOMIC(atomicMax##suffix, "atomic_max" sign, scope, T)                                    \
  __ISOKERN_ATOMIC(atomicAnd##suffix, "atomic_and" sign, scope, T)                                    \
  __ISOKERN_ATOMIC(atomicOr##suffix, "atomic_or" sign, scope, T)                                      \
  __ISOKERN_ATOMIC(atomicXor##suffix, "atomic_xor" sign, scope, T)                                    \
  __ISOKERN_DEVICE T atomicSub##suffix(T* at, T value) {                                              \
    return atomicAdd##suffix(at, static_cast<T>(0ULL - value));                                       \
  }                                                                                                   \
  __ISOKERN_DEVICE T atomicCAS##suffix(T* at, T expected, T value) {                                  \
    return __isokern_op<T>("atomic_cas" sign " # #", __isokern::relaxed, scope, at, expected, value); \
  }

#define __ISOKERN_ATOMICS(suffix, scope)                                                                    \
  __ISOKERN_INTEGER_ATOMICS(suffix, scope, int, "")                                                         \
  __ISOKERN_INTEGER_ATOMICS(suffix, scope, unsigned, ".u")                                                  \
  __ISOKERN_INTEGER_ATOMICS(suffix, scope, unsigned long long, ".u")                                        \
  __ISOKERN_ATOMIC(atomicMin##suffix, "atomic_min", scope, long long)                                       \
  __ISOKERN_ATOMIC(atomicMax##suffix, "atomic_max", scope, long long)                                       \
  __ISOKERN_ATOMIC(atomicAnd##suffix, "atomic_and", scope, long long)                                       \
  __ISOKERN_ATOMIC(atomicOr##suffix, "atomic_or", scope, long long)                                         \
  __ISOKERN_ATOMIC(atomicXor##suffix, "atomic_xor", scope, long long)                                       \
  __ISOKERN_ATOMIC(atomicAdd##suffix, "atomic_add", scope, float)                                           \
  __ISOKERN_ATOMIC(atomicAdd##suffix, "atomic_add", scope, double)                                          \
  __ISOKERN_ATOMIC(atomicExch##suffix, "atomic_exchange", scope, float)                                     \
  __ISOKERN_DEVICE unsigned atomicInc##suffix(unsigned* at, unsigned last) {                                \
    if (last == ~0U) return atomicAdd##suffix(at, 1U);                                                      \
    return __isokern::atomic_update<scope>(at, [=](unsigned old) { return old >= last ? 0 : old + 1; });    \
  }                                                                                                         \
  __ISOKERN_DEVICE unsigned atomicDec##suffix(unsigned* at, unsigned last) {                                \
    return __isokern::atomic_update<scope>(at,                                                              \
                                           [=](unsigned old) { return old - 1 >= last ? last : old - 1; }); \
  }

// Programs define atomicAdd(long long*) and atomicMin(float*) themselves, so only CUDA's overloads are here.
__ISOKERN_ATOMICS(, __isokern::device_scope)
__ISOKERN_ATOMICS(_block, __isokern::block_scope)
__ISOKERN_ATOMICS(_system, __isokern::system_scope)

#undef __ISOKERN_ATOMICS
#undef __ISOKERN_INTEGER_ATOMICS
#undef __ISOKERN_ATOMIC

__ISOKERN_DEVICE unsigned short atomicCAS(unsigned short* at, unsigned short expected, unsigned short value) {
  return __isokern::atomic_update<__isokern::device_scope>(
      at, [=](unsigned short old) { return old == expected ? value : old; });
}

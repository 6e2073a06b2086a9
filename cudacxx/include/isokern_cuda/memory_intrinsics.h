// Loads and stores with cache hints. The hints are dropped: Isokern finds read-only memory itself.
#pragma once

#include "operation.h"

namespace __isokern {

// clang-format off
template <int bytes> struct WordOf { typedef unsigned char type; };
template <> struct WordOf<2> { typedef unsigned short type; };
template <> struct WordOf<4> { typedef unsigned type; };
template <> struct WordOf<8> { typedef unsigned long long type; };
// clang-format on

// Programs use __ldcg and __ldcv to see other blocks' stores, so these must not be merged or cached.
template <class T>
__ISOKERN_DEVICE T load_afresh(const T* at) {
  typedef typename WordOf<(alignof(T) < 8 ? alignof(T) : 8)>::type Word;
  struct {
    Word words[sizeof(T) / sizeof(Word)];
  } copy;
  for (unsigned i = 0; i < sizeof(T) / sizeof(Word); ++i) {
    copy.words[i] = reinterpret_cast<const volatile Word*>(at)[i];
  }
  return bits_as<T>(copy);
}

}  // namespace __isokern

#define __ISOKERN_LOAD(name, loaded)     \
  template <class T>                     \
  __ISOKERN_DEVICE T name(const T* at) { \
    return loaded;                       \
  }
__ISOKERN_LOAD(__ldg, *at)
__ISOKERN_LOAD(__ldca, *at)
__ISOKERN_LOAD(__ldcs, *at)
__ISOKERN_LOAD(__ldlu, *at)
__ISOKERN_LOAD(__ldcg, __isokern::load_afresh(at))
__ISOKERN_LOAD(__ldcv, __isokern::load_afresh(at))
#undef __ISOKERN_LOAD

#define __ISOKERN_STORE(name)                                                        \
  template <class T>                                                                 \
  __ISOKERN_DEVICE void name(T* at, typename __isokern::Only<true, T>::type value) { \
    *at = value;                                                                     \
  }
__ISOKERN_STORE(__stwb)
__ISOKERN_STORE(__stcg)
__ISOKERN_STORE(__stcs)
__ISOKERN_STORE(__stwt)
#undef __ISOKERN_STORE

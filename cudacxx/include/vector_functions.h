// make_char1 to make_double4. This is also valid C.
#pragma once

#include "vector_types.h"

// clang-format off
#define __ISOKERN_MAKERS(name, T)                                                                     \
  __ISOKERN_BOTH name##1 make_##name##1(T x) { name##1 v = {x}; return v; }                           \
  __ISOKERN_BOTH name##2 make_##name##2(T x, T y) { name##2 v = {x, y}; return v; }                   \
  __ISOKERN_BOTH name##3 make_##name##3(T x, T y, T z) { name##3 v = {x, y, z}; return v; }           \
  __ISOKERN_BOTH name##4 make_##name##4(T x, T y, T z, T w) { name##4 v = {x, y, z, w}; return v; }
// clang-format on
__ISOKERN_VECTOR_ELEMENTS(__ISOKERN_MAKERS)
#undef __ISOKERN_MAKERS

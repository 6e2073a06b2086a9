// The parts of the C library, besides math, that device code may name.
#pragma once

#include <assert.h>
#include <limits.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "operation.h"

// Clang turns a call to this into one to vprintf, which the importer reads.
extern "C" __device__ int printf(const char* format, ...);

__ISOKERN_DEVICE void* memcpy(void* to, const void* from, size_t bytes) {
  return __builtin_memcpy(to, from, bytes);
}
__ISOKERN_DEVICE void* memset(void* to, int byte, size_t bytes) { return __builtin_memset(to, byte, bytes); }

// What assert calls in glibc and musl, and in MinGW.
__ISOKERN_DEVICE void __assert_fail(const char* expression, const char* file, unsigned line, const char*) {
  __isokern_op<void>("assert", expression, file, static_cast<int>(line));
}
__ISOKERN_DEVICE void _assert(const char* expression, const char* file, unsigned line) {
  __isokern_op<void>("assert", expression, file, static_cast<int>(line));
}
__ISOKERN_DEVICE void __trap() { __builtin_trap(); }

// Device code's new and delete come here too.
__ISOKERN_DEVICE void* malloc(size_t) {
  __ISOKERN_REFUSE_CALL("malloc or new in device code");
  return nullptr;
}
__ISOKERN_DEVICE void free(void*) { __ISOKERN_REFUSE_CALL("free or delete in device code"); }
__ISOKERN_DEVICE clock_t clock() {
  __ISOKERN_REFUSE_CALL("clock in device code: time kernels with events");
  return 0;
}

namespace std {
using ::free;
using ::malloc;
}  // namespace std

// Clang's wrapper of this adds device overloads, which call malloc and free.
#include <new>

#include "runtime/heap_counter.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <new>
#include <utility>

// Clang's sanitizers define operator new themselves.
#ifdef __clang__
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define ISOKERN_SANITIZER_OWNS_THE_HEAP
#include <sanitizer/allocator_interface.h>
#endif
#endif

namespace {
thread_local std::uint64_t allocations = 0, allocations_to_failure = 0;
}  // namespace

std::uint64_t heap_allocations() { return allocations; }

std::uint64_t fail_allocation(std::uint64_t number) { return std::exchange(allocations_to_failure, number); }

#if defined(ISOKERN_SANITIZER_OWNS_THE_HEAP) || defined(_WIN32)
const bool can_fail_allocations = false;
#else
const bool can_fail_allocations = true;
#endif

#ifdef ISOKERN_SANITIZER_OWNS_THE_HEAP

void __sanitizer_malloc_hook(const volatile void* /*memory*/, std::size_t /*size*/) { ++allocations; }

#elif !defined(_WIN32)  // where a program cannot replace the operator new of a library

void* operator new(std::size_t size, std::align_val_t alignment) {
  ++allocations;
  if (allocations_to_failure != 0 && --allocations_to_failure == 0) throw std::bad_alloc();
  void* memory = nullptr;
  if (posix_memalign(&memory, std::max(static_cast<std::size_t>(alignment), sizeof(void*)), size) != 0)
    throw std::bad_alloc();
  return memory;
}

void* operator new(std::size_t size) {
  return operator new(size, std::align_val_t{alignof(std::max_align_t)});
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
  std::free(memory);
}

#endif

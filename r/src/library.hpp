// What all of the glue needs: the C ABI's failures as R's errors, and its objects as R's.
#pragma once

#include <cpp11.hpp>
#include <memory>
#include <string>
#include <string_view>

#include "isokern/c/runtime.h"

namespace isokern::r {

// A function of this package. Whatever it signals unwinds the C++ stack on its way.
inline cpp11::function in_r(const char* name) { return cpp11::package("isokern")[name]; }

inline cpp11::r_string utf8(const char* text) { return cpp11::safe[Rf_mkCharCE](text, CE_UTF8); }

inline void check(ik_status status) {
  if (status != IK_OK) in_r("library_error")(cpp11::writable::strings{utf8(ik_last_error())});
}

// By the names that the IR's text gives them.
ik_type type_named(std::string_view name);
std::size_t size_of(ik_type type);

template <auto Release>
struct Releaser {
  template <class T>
  void operator()(T* object) const {
    Release(object);
  }
};

using OwnedArray = std::unique_ptr<ik_array, Releaser<ik_array_release>>;
using ModulePointer = cpp11::external_pointer<ik_module, ik_module_release>;
using KernelPointer = cpp11::external_pointer<ik_kernel, ik_kernel_release>;

// A new handle to its first bytes.
inline OwnedArray share(ik_array* array, std::uint64_t bytes) {
  ik_array* slice = nullptr;
  check(ik_array_slice(array, 0, bytes, &slice));
  return OwnedArray(slice);
}

// Calls `use` with the host's copy of an array.
template <class Use>
void with_bytes(ik_array* array, ik_host_access access, Use use) {
  void* memory = nullptr;
  ik_guard* guard = nullptr;
  check(ik_array_acquire(array, access, &memory, &guard));
  use(memory);
  ik_guard_release(guard);
}

}  // namespace isokern::r

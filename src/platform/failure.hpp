// How errors travel inside the library, and how they stop at the C ABI.
#pragma once

#include <new>
#include <span>
#include <stdexcept>
#include <string>

#include "isokern/c/base.h"

namespace isokern {

class Failure : public std::runtime_error {
 public:
  Failure(ik_status status, const std::string& message) : std::runtime_error(message), status_(status) {}
  ik_status status() const noexcept { return status_; }

 private:
  ik_status status_;
};

[[noreturn]] inline void internal_error(const std::string& message) {
  throw Failure(IK_ERROR_INTERNAL, "internal error in Isokern, please report it: " + message);
}

// Sets what ik_last_error gives, and returns `status`.
ik_status record_failure(ik_status status, const char* message) noexcept;

// The body of every function that C code calls.
template <class Body>
ik_status catching(Body&& body) noexcept {
  try {
    body();
    return IK_OK;
  } catch (const Failure& failure) {
    return record_failure(failure.status(), failure.what());
  } catch (const std::bad_alloc&) {
    return record_failure(IK_ERROR_OUT_OF_MEMORY, "the host is out of memory");
  } catch (const std::exception& other) {
    return record_failure(IK_ERROR_INTERNAL, other.what());
  }
}

// The reverse, for calls through a C table.
inline void rethrow(ik_status status) {
  if (status != IK_OK) throw Failure(status, ik_last_error());
}

template <class T>
T* not_null(T* pointer, const char* what) {
  if (pointer == nullptr) throw Failure(IK_ERROR_ARGUMENT, std::string(what) + " is null");
  return pointer;
}

// The pointer of an empty list may be null.
template <class T>
std::span<T> c_list(T* first, std::size_t count) {
  return {count == 0 ? first : not_null(first, "a list"), count};
}

// An object that is never destroyed, because other static destructors and threads may still use it at exit.
template <class T>
T& immortal() {
  static T* const object = new T();
  return *object;
}

}  // namespace isokern

// How errors travel inside the library, and become a result and the thread's last error.
#pragma once

#include <new>
#include <stdexcept>
#include <string>

#include "cuda_runtime_api.h"
#include "isokern/c/base.h"

namespace isokern::cudart {

class Error : public std::runtime_error {
 public:
  explicit Error(cudaError_t code, const std::string& cause = "") : std::runtime_error(cause), code_(code) {}
  cudaError_t code() const noexcept { return code_; }
  // Whether the device is of no more use until it is reset.
  bool is_sticky() const noexcept;

 private:
  cudaError_t code_;
};

inline void require(bool holds, cudaError_t code, const char* cause = "") {
  if (!holds) throw Error(code, cause);
}

template <class T>
T& result(T* place) {
  require(place != nullptr, cudaErrorInvalidValue, "the place for a result is null");
  return *place;
}

// For a call of Isokern's that has just failed.
Error error_of(ik_status status);
// Prints why it did, once. Many programs check no result, and would seem to run and compute nothing.
void announce_bad_setting();

inline void check(ik_status status) {
  if (status != IK_OK) throw error_of(status);
}

// Makes it the thread's last error.
cudaError_t record(cudaError_t code, const char* cause) noexcept;

// A program that is right for CUDA has no reason to check a launch, and yet a device here may refuse it. So,
// until cudaGetLastError has given that error, every call that waits for results gives it too.
void note_refusal(const Error& error);
void report_refusal();

// The body of every function of the API.
template <class Body>
cudaError_t api(Body&& body) noexcept {
  try {
    body();
    return cudaSuccess;
  } catch (const Error& error) {
    return record(error.code(), error.what());
  } catch (const std::bad_alloc&) {
    return record(cudaErrorMemoryAllocation, "the host is out of memory");
  } catch (const std::exception& other) {
    return record(cudaErrorUnknown, other.what());
  }
}

// An object that is never destroyed, because static destructors and other threads may still use it at exit.
template <class T>
T& immortal() {
  static T* const object = new T();
  return *object;
}

}  // namespace isokern::cudart

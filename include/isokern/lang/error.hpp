#pragma once

#include <stdexcept>
#include <string>
#include <version>
#ifdef __cpp_lib_source_location
#include <source_location>
#endif

#include "isokern/c/base.h"

namespace isokern {

// Everything that the C++ API throws.
class Error : public std::runtime_error {
 public:
  Error(ik_status status, const std::string& message) : std::runtime_error(message), status_(status) {}
  ik_status status() const noexcept { return status_; }

 private:
  ik_status status_;
};

namespace detail {

inline void check(ik_status status) {
  if (status != IK_OK) throw Error(status, ik_last_error());
}

// As a default argument, this is the caller's position.
#ifdef __cpp_lib_source_location
constexpr ik_position here(std::source_location place = std::source_location::current()) {
  return {place.file_name(), place.line(), place.column()};
}
#else
constexpr ik_position here(const char* file = __builtin_FILE(), unsigned line = __builtin_LINE(),
                           unsigned column = __builtin_COLUMN()) {
  return {file, line, column};
}
#endif

[[noreturn]] inline void reject(const ik_position& position, const std::string& message) {
  if (position.file == nullptr) throw Error(IK_ERROR_ARGUMENT, message);
  throw Error(IK_ERROR_ARGUMENT,
              std::string(position.file) + ":" + std::to_string(position.line) + ": " + message);
}

inline void append_to_string(void* text, const char* bytes, size_t size) {
  static_cast<std::string*>(text)->append(bytes, size);
}

template <class...>
inline constexpr bool never = false;

}  // namespace detail
}  // namespace isokern

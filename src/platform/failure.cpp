#include "platform/failure.hpp"

#include <algorithm>
#include <array>
#include <string_view>

namespace isokern {
namespace {
// Fixed, so that recording cannot fail, and works after this thread's destructors have run.
thread_local std::array<char, 4096> last_error{};
}  // namespace

ik_status record_failure(ik_status status, const char* message) noexcept {
  if (message == last_error.data()) return status;
  const std::string_view text = std::string_view(message).substr(0, last_error.size() - 1);
  *std::ranges::copy(text, last_error.begin()).out = '\0';
  return status;
}

}  // namespace isokern

const char* ik_last_error() { return isokern::last_error.data(); }
const char* ik_version() { return ISOKERN_VERSION; }

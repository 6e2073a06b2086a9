// The process that the library is a guest in.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

namespace isokern::platform {

// An empty value counts as none.
std::optional<std::string> environment_variable(const char* name);

// The cores that this process may use, by its affinity and its container's quota.
unsigned usable_cores();

// Rises in the child of each fork, where the parent's threads and GPU contexts are gone.
std::uint32_t fork_generation();

// A detached thread that takes none of the host's signals. It keeps this library loaded.
void start_background_thread(std::function<void()> body);

}  // namespace isokern::platform

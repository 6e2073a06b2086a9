// The process that the library is a guest in.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>

namespace isokern::platform {

// An empty value counts as none.
std::optional<std::string> environment_variable(const char* name);

std::uint64_t process_id();

// The cores that this process may use, by its affinity and its container's quota.
unsigned usable_cores();

// Rises in the child of each fork, where the parent's threads and GPU contexts are gone.
std::uint32_t fork_generation();

// True once exit() has begun, and so a driver may be gone. It knows only as early as these two arrange.
bool is_exiting();
// Called on the main thread, it learns of that thread's exit before any static destructor runs.
void watch_for_exit();
// It learns of any thread's exit before the handlers that are registered by now, such as a driver's.
void note_exit_before_current_handlers();

// Unloading would strand this library's threads, and lose its pools and contexts.
void keep_library_loaded();

// A detached thread that takes none of the host's signals.
void start_background_thread(std::function<void()> body);
// How such threads wait. The process's exit may stop one at any point, so these take no lock.
void sleep_while_equal(const std::atomic<std::uint32_t>& word, std::uint32_t value);
void wake_all(std::atomic<std::uint32_t>& word);

}  // namespace isokern::platform

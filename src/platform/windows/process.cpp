#include "platform/process.hpp"

#include <algorithm>
#include <bit>
#include <memory>
#include <system_error>

#include "platform/fork_safe_mutex.hpp"
#include "platform/signal_handlers.hpp"
#include "platform/windows/system.hpp"

namespace isokern::platform {

std::optional<std::string> environment_variable(const char* name) {
  std::wstring value(GetEnvironmentVariableW(wide(name).c_str(), nullptr, 0), L'\0');
  const DWORD size =
      GetEnvironmentVariableW(wide(name).c_str(), value.data(), static_cast<DWORD>(value.size()));
  if (size == 0 || size >= value.size()) return std::nullopt;
  return narrow({value.data(), size});
}

std::uint64_t process_id() { return GetCurrentProcessId(); }

unsigned usable_cores() {
  DWORD_PTR allowed = 0, all = 0;
  GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all);
  // The masks cover one group of at most 64 cores.
  return allowed != all ? std::max(std::popcount(allowed), 1) : GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
}

// Drivers last until the libraries are unloaded, which is after the program's own static destructors.
bool is_exiting() {
  static auto* const is_unloading = system_function<BOOLEAN()>(L"ntdll.dll", "RtlDllShutdownInProgress");
  return is_unloading != nullptr && is_unloading() != 0;
}
void watch_for_exit() {}
void note_exit_before_current_handlers() {}

void keep_library_loaded() {
  static const wchar_t inside = 0;
  HMODULE self = nullptr;
  GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN, &inside, &self);
}

// None of these goes through MinGW's threads library, which would spin for ever at exit on a lock that a
// stopped thread had held.
void start_background_thread(std::function<void()> body) {
  auto owned = std::make_unique<std::function<void()>>(std::move(body));
  const auto run = [](void* given) -> DWORD {
    (*std::unique_ptr<std::function<void()>>(static_cast<std::function<void()>*>(given)))();
    return 0;
  };
  void* const thread = CreateThread(nullptr, 0, run, owned.get(), 0, nullptr);
  if (thread == nullptr)
    throw std::system_error(std::make_error_code(std::errc::resource_unavailable_try_again));
  [[maybe_unused]] auto* const given_to_the_thread = owned.release();
  CloseHandle(thread);
}

void sleep_while_equal(const std::atomic<std::uint32_t>& word, std::uint32_t value) {
  while (word == value)
    WaitOnAddress(const_cast<std::atomic<std::uint32_t>*>(&word), &value, sizeof value, INFINITE);
}

void wake_all(std::atomic<std::uint32_t>& word) { WakeByAddressAll(&word); }

// Windows has no fork, and each C runtime has its own signal handlers.
std::uint32_t fork_generation() { return 0; }
ForkSafeMutex::ForkSafeMutex() : older_(nullptr) {}
SignalHandlersKept::SignalHandlersKept() = default;
SignalHandlersKept::~SignalHandlersKept() {
}  // NOLINT(modernize-use-equals-default): other systems' is not trivial

}  // namespace isokern::platform

#include "platform/process.hpp"

#include <dlfcn.h>
#include <pthread.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <thread>

#include "platform/text.hpp"

namespace isokern::platform {
namespace {

std::atomic<std::uint32_t> forks{0};
std::atomic<bool> exiting{false};

// Both versions of cgroups give a quota and a period. Version 2 has them in one file.
std::optional<unsigned> container_cores() {
  std::string quota_text, period_text;
  if (!(std::ifstream("/sys/fs/cgroup/cpu.max") >> quota_text >> period_text)) {
    std::ifstream("/sys/fs/cgroup/cpu/cpu.cfs_quota_us") >> quota_text;
    std::ifstream("/sys/fs/cgroup/cpu/cpu.cfs_period_us") >> period_text;
  }
  const auto quota = parse_number<std::uint64_t>(quota_text),
             period = parse_number<std::uint64_t>(period_text);
  if (!quota || !period || *period == 0) return std::nullopt;
  return static_cast<unsigned>((*quota + *period - 1) / *period);
}

// A new thread inherits its maker's mask.
class SignalsBlocked {
 public:
  SignalsBlocked() {
    sigset_t all;
    sigfillset(&all);
    // A fault inside a kernel must still reach the host's crash handler.
    for (const int fault : {SIGSEGV, SIGBUS, SIGFPE, SIGILL}) sigdelset(&all, fault);
    pthread_sigmask(SIG_SETMASK, &all, &saved_);
  }
  SignalsBlocked(const SignalsBlocked&) = delete;
  SignalsBlocked& operator=(const SignalsBlocked&) = delete;
  ~SignalsBlocked() { pthread_sigmask(SIG_SETMASK, &saved_, nullptr); }

 private:
  sigset_t saved_{};
};

}  // namespace

std::optional<std::string> environment_variable(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr || *value == '\0') return std::nullopt;
  return value;
}

std::uint64_t process_id() { return getpid(); }

unsigned usable_cores() {
  unsigned cores = std::thread::hardware_concurrency();
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) cores = static_cast<unsigned>(CPU_COUNT(&allowed));
#endif
  return std::max(1U, std::min(cores, container_cores().value_or(cores)));
}

std::uint32_t fork_generation() {
  [[maybe_unused]] static const int watching = pthread_atfork(nullptr, nullptr, [] { ++forks; });
  return forks.load(std::memory_order_relaxed);
}

bool is_exiting() { return exiting; }

// exit() destroys its caller's thread-local objects first, and nothing else destroys the main thread's.
void watch_for_exit() {
  struct Watcher {
    ~Watcher() {
#ifdef __APPLE__
      if (pthread_main_np() != 0) exiting = true;
#else
      if (gettid() == getpid()) exiting = true;
#endif
    }
  };
  thread_local const Watcher watcher;
}

void note_exit_before_current_handlers() {
  std::atexit([] { exiting = true; });
}

void keep_library_loaded() {
  Dl_info self{};
  if (dladdr(&forks, &self) != 0) dlopen(self.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
}

void start_background_thread(std::function<void()> body) {
  const SignalsBlocked blocked;
  std::thread thread(std::move(body));
#ifdef __linux__
  pthread_setname_np(thread.native_handle(), "isokern");
#endif
  thread.detach();
}

void sleep_while_equal(const std::atomic<std::uint32_t>& word, std::uint32_t value) { word.wait(value); }
void wake_all(std::atomic<std::uint32_t>& word) { word.notify_all(); }

}  // namespace isokern::platform

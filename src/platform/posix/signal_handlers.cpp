#include "platform/signal_handlers.hpp"

#include <array>
#include <csignal>
#include <mutex>

#include "platform/failure.hpp"

namespace isokern::platform {
namespace {

constexpr int standard_signals = 32;

// Shared by the keepers that overlap, since a later one would take a driver's handlers for the host's.
struct Saved {
  std::mutex mutex;
  unsigned keepers = 0;
  std::array<struct sigaction, standard_signals> actions{};
};

}  // namespace

SignalHandlersKept::SignalHandlersKept() {
  Saved& saved = immortal<Saved>();
  const std::lock_guard lock(saved.mutex);
  if (saved.keepers++ != 0) return;
  for (int signal = 1; signal < standard_signals; ++signal)
    sigaction(signal, nullptr, &saved.actions[signal]);
}

SignalHandlersKept::~SignalHandlersKept() {
  Saved& saved = immortal<Saved>();
  const std::lock_guard lock(saved.mutex);
  --saved.keepers;
  for (int signal = 1; signal < standard_signals; ++signal) {
    struct sigaction now{};
    sigaction(signal, nullptr, &now);
    if (now.sa_handler != saved.actions[signal].sa_handler)
      sigaction(signal, &saved.actions[signal], nullptr);
  }
}

}  // namespace isokern::platform

#include "platform/fork_safe_mutex.hpp"

#include <pthread.h>

namespace isokern::platform {
namespace {
constinit std::mutex list_mutex;
ForkSafeMutex* newest = nullptr;
}  // namespace

ForkSafeMutex::ForkSafeMutex() {
  [[maybe_unused]] static const int registered = pthread_atfork(lock_all, unlock_all, unlock_all);
  const std::lock_guard lock(list_mutex);
  older_ = newest;
  newest = this;
}

void ForkSafeMutex::lock_all() {
  list_mutex.lock();
  for (ForkSafeMutex* each = newest; each != nullptr; each = each->older_) each->lock();
}

void ForkSafeMutex::unlock_all() {
  for (ForkSafeMutex* each = newest; each != nullptr; each = each->older_) each->unlock();
  list_mutex.unlock();
}

}  // namespace isokern::platform

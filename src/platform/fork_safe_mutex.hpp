#pragma once

#include <mutex>

namespace isokern::platform {

// fork() waits for this, so the child never finds it locked by a thread that it lacks.
// It must never be destroyed, and whoever holds it must wait for no other lock.
class ForkSafeMutex : public std::mutex {
 public:
  ForkSafeMutex();

 private:
  static void lock_all();
  static void unlock_all();

  ForkSafeMutex* older_;
};

}  // namespace isokern::platform

#pragma once

#include <atomic>
#include <memory>
#include <mutex>

namespace isokern {

// A value that the first of any number of threads makes. If making it throws, the next use tries again.
template <class T>
class Lazy {
 public:
  // `make` gives a T, which need not be movable.
  template <class Make>
  T& get(Make&& make) {
    if (T* value = peek()) return *value;
    const std::lock_guard lock(mutex_);
    if (!owned_) {
      owned_.reset(new T(make()));
      ready_.store(owned_.get(), std::memory_order_release);
    }
    return *owned_;
  }

  // Null if it has not been made.
  T* peek() const { return ready_.load(std::memory_order_acquire); }

 private:
  std::atomic<T*> ready_{nullptr};
  std::mutex mutex_;
  std::unique_ptr<T> owned_;
};

}  // namespace isokern

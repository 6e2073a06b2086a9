// The devices as CUDA numbers them, and what it keeps for each.
#pragma once

#include <array>
#include <atomic>
#include <mutex>
#include <optional>

#include "errors.hpp"
#include "isokern/c/memory.h"

namespace isokern::cudart {

// Hints, which are kept so that they can be read back.
struct Preferences {
  unsigned flags = 0;
  cudaFuncCache cache = cudaFuncCachePreferNone;
  cudaSharedMemConfig banks = cudaSharedMemBankSizeFourByte;
  std::array<std::size_t, 3> limits{1 << 10, 1 << 20, 8 << 20};  // by cudaLimit
};

class Device {
 public:
  Device(int ordinal, ik_device* given);

  std::uint64_t fact(ik_device_fact which) const;
  // Whether its driver may have shut down, because the process is exiting.
  bool is_gone() const;
  // Throws the sticky error, if there is one.
  void require_working();
  // Like the free function, and makes a sticky error stick.
  void check(ik_status status);
  void break_with(const Error& error);
  cudaError_t sticky_error() const { return sticky_error_; }
  void repair();

  Preferences preferences();
  template <class Change>
  void change_preferences(Change change) {
    const std::lock_guard lock(mutex_);
    change(preferences_);
  }

  const int number;
  ik_device* const handle;
  const ik_device_info& info;
  const cudaDeviceProp properties;

 private:
  std::atomic<cudaError_t> sticky_error_{cudaSuccess};
  std::mutex mutex_;
  std::string sticky_cause_;
  Preferences preferences_;
};

// The first call of any of these starts the driver.
int device_count();
Device& device_numbered(int number);
// Throws unless it is one of them.
Device& device_of(const ik_device* handle);
Device& current_device();
// The current one, if it has no sticky error.
Device& working_device();
void set_current_device(int number);

// This starts no driver.
cudaError_t sticky_error_of_current_device() noexcept;

cudaDeviceProp properties_of(const Device& device);

}  // namespace isokern::cudart

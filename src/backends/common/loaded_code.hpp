#pragma once

#include <algorithm>
#include <map>
#include <memory>
#include <mutex>
#include <string>

namespace isokern::backends {

// The code that a device's driver holds. This keeps a pointer to each, so dropping another never calls the
// driver.
template <class Code>
class LoadedCode {
 public:
  // `load()` gives a shared_ptr. To make room, this waits for the device, and drops the unused code for which
  // `unload(code)` is true.
  std::shared_ptr<Code> get(const std::string& hash, auto& device, const auto& load, const auto& unload) {
    const std::lock_guard lock(mutex_);
    if (const auto found = by_hash_.find(hash); found != by_hash_.end()) return found->second;
    const auto is_unused = [](const auto& entry) { return entry.second.use_count() == 1; };
    if (std::ranges::count_if(by_hash_, is_unused) > unused_kept) {
      device.synchronize();
      std::erase_if(by_hash_, [&](const auto& entry) { return is_unused(entry) && unload(*entry.second); });
    }
    return by_hash_.emplace(hash, load()).first->second;
  }

 private:
  // Programs often make the same kernel again and again, so some dead ones stay loaded.
  static constexpr std::ptrdiff_t unused_kept = 64;

  std::mutex mutex_;
  std::map<std::string, std::shared_ptr<Code>> by_hash_;
};

}  // namespace isokern::backends

// Where kernels run, and the settings and counters of the process.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "isokern/c/runtime.h"
#include "isokern/lang/error.hpp"

namespace isokern {

class Device {
 public:
  // "cuda", "cuda:1", "gpu", "cpu" or "interp". Throws, with the reason, unless it is there and works.
  explicit Device(const std::string& name) { detail::check(ik_device_find(name.c_str(), &handle_)); }
  explicit Device(ik_device* handle) : handle_(handle) {}

  std::string name() const { return info().name; }
  std::string backend() const { return info().backend; }
  std::string description() const { return info().description; }
  bool usable() const { return info().usable != 0; }
  // Why it was rejected or passed over, or why another back end serves it.
  std::string reason() const { return info().reason; }
  bool is_gpu() const { return info().is_gpu != 0; }
  bool same_bits() const { return info().same_bits != 0; }
  // 0 if it uses the host's memory.
  std::uint64_t memory_bytes() const { return info().memory_bytes; }

  std::size_t most_group_items() const { return info().group_items; }
  // For one group, static and dynamic together.
  std::size_t most_shared_bytes() const { return info().shared_bytes; }

  // Waits for all its queues. Only timing needs this: reading an array waits by itself.
  void synchronize() const { detail::check(ik_device_synchronize(handle_)); }

  ik_device* handle() const { return handle_; }
  bool operator==(const Device&) const = default;

 private:
  const ik_device_info& info() const { return *ik_device_describe(handle_); }

  ik_device* handle_ = nullptr;
};

// Every device, usable or rejected, in order of preference.
inline std::vector<Device> all_devices() {
  std::vector<Device> found;
  while (true) {
    ik_device* device = nullptr;
    detail::check(ik_device_at(found.size(), &device));
    if (device == nullptr) return found;
    found.emplace_back(device);
  }
}

// The usable ones.
inline std::vector<Device> devices() {
  std::vector<Device> found = all_devices();
  std::erase_if(found, [](const Device& device) { return !device.usable(); });
  return found;
}

inline Device default_device() {
  ik_device* device = nullptr;
  detail::check(ik_device_default(&device));
  return Device(device);
}

namespace detail {

// What default_device() would try first. Unlike that, it opens no GPU.
inline Device preferred_device() {
  ik_device* device = nullptr;
  check(ik_device_preferred(&device));
  return Device(device);
}

}  // namespace detail

// Overrides an environment variable, such as "ISOKERN_THREADS", for this process.
inline void configure(const std::string& name, const std::string& value) {
  detail::check(ik_configure(name.c_str(), value.c_str()));
}

inline void set_default_device(const std::string& name) { configure("ISOKERN_DEVICE", name); }
inline void set_default_device(const Device& device) { set_default_device(device.name()); }

// Gives the memory of freed arrays back to the system.
inline void trim_memory() { detail::check(ik_trim_memory()); }

struct CopyCounts {
  std::uint64_t uploads = 0;
  std::uint64_t downloads = 0;
  std::uint64_t uploaded_bytes = 0;
  std::uint64_t downloaded_bytes = 0;
};

// For the whole process. Array::copy_counts gives one array's.
inline CopyCounts copy_counts() {
  return {ik_count(IK_COUNT_UPLOADS), ik_count(IK_COUNT_DOWNLOADS), ik_count(IK_COUNT_UPLOADED_BYTES),
          ik_count(IK_COUNT_DOWNLOADED_BYTES)};
}

}  // namespace isokern

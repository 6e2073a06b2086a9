// OpenCL 1.2 has buffers and no addresses, so we make addresses up, and map them back.
#pragma once

#include <atomic>
#include <map>
#include <mutex>

#include "backends/opencl/loader.hpp"
#include "ir/type.hpp"
#include "platform/failure.hpp"

namespace isokern::backends::opencl {

struct Place {
  Handle buffer = nullptr;
  std::uint64_t offset = 0;
};

class AddressMap {
 public:
  std::uint64_t add(Handle buffer, std::uint64_t size) {
    const std::lock_guard lock(mutex_);
    const std::uint64_t address = next_.fetch_add(ir::round_up(size + 1, spacing));
    buffers_[address] = {buffer, size};
    bytes_ += size;
    return address;
  }

  Handle remove(std::uint64_t address) {
    const std::lock_guard lock(mutex_);
    const auto found = containing(address);
    const Buffer buffer = found->second;
    buffers_.erase(found);
    bytes_ -= buffer.size;
    return buffer.handle;
  }

  // Address 0 is in no buffer.
  Place find(std::uint64_t address) const {
    if (address == 0) return {};
    const std::lock_guard lock(mutex_);
    const auto found = containing(address);
    return {found->second.handle, address - found->first};
  }

  std::uint64_t bytes() const {
    const std::lock_guard lock(mutex_);
    return bytes_;
  }

 private:
  struct Buffer {
    Handle handle = nullptr;
    std::uint64_t size = 0;
  };
  using Buffers = std::map<std::uint64_t, Buffer, std::greater<>>;
  static constexpr std::uint64_t spacing = 4096;

  Buffers::const_iterator containing(std::uint64_t address) const {
    const auto found = buffers_.lower_bound(address);
    if (found == buffers_.end() || address - found->first > found->second.size)
      throw Failure(IK_ERROR_ARGUMENT, "an address is in none of the OpenCL device's buffers");
    return found;
  }

  mutable std::mutex mutex_;
  Buffers buffers_;
  std::uint64_t bytes_ = 0;
  // Shared by all devices, and far from the host's addresses, so that an address tells where its memory is.
  static inline std::atomic<std::uint64_t> next_{std::uint64_t{0x0f80} << 48};
};

}  // namespace isokern::backends::opencl

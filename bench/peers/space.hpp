#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <string>

namespace bench {

// Where peers keep their data and run: the host, or a device through CUDA or OpenCL.
class Space {
 public:
  virtual ~Space() = default;

  // Directs what follows to the device that Isokern names and describes so. False if there is none.
  virtual bool select(const std::string& name, const std::string& description) = 0;
  // Only this space and its peers can use the result, which need not be an address.
  virtual std::shared_ptr<void> allocate(std::size_t bytes) = 0;
  // The host memory that it copies fastest.
  virtual std::shared_ptr<void> allocate_pinned(std::size_t bytes);
  virtual void fill(void* memory, unsigned char byte, std::size_t bytes) = 0;
  virtual void upload(void* memory, const void* host, std::size_t bytes) = 0;
  virtual void download(void* host, void* memory, std::size_t bytes) = 0;
  virtual void wait() = 0;
};

Space& host_space();

inline std::shared_ptr<void> Space::allocate_pinned(std::size_t bytes) {
  return host_space().allocate(bytes);
}

// By Isokern's name for the back end. One is absent if its toolkit was, at build time.
inline std::map<std::string, Space*>& device_spaces() {
  static std::map<std::string, Space*> all;
  return all;
}

}  // namespace bench

#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <string>

namespace bench {

// Where peers keep their data and run: the host, or a GPU through its vendor's own API.
class Space {
 public:
  virtual ~Space() = default;

  // Directs what follows to the device that Isokern calls `name`.
  virtual void select(const std::string& name) = 0;
  virtual std::shared_ptr<void> allocate(std::size_t bytes) = 0;
  virtual void fill(void* memory, unsigned char byte, std::size_t bytes) = 0;
  // In either direction between this space and the host.
  virtual void copy(void* to, const void* from, std::size_t bytes) = 0;
  virtual void wait() = 0;
};

Space& host_space();

// By Isokern's name for the back end. One is absent if its toolkit was, at build time.
inline std::map<std::string, Space*>& gpu_spaces() {
  static std::map<std::string, Space*> all;
  return all;
}

}  // namespace bench

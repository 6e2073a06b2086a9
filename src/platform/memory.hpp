#pragma once

#include <cstdint>

namespace isokern::platform {

struct HostBlock {
  void* memory = nullptr;  // null if there is no room
  bool zeroed = false;
};

// Aligned for any vector. A large block takes no memory until it is touched.
HostBlock allocate_host(std::uint64_t size);
void release_host(void* memory, std::uint64_t size);

std::uint64_t total_host_bytes();
// Those that hold nothing, not even cached files.
std::uint64_t free_host_bytes();

// Pages that are first written and then, after seal(), run.
class CodeMemory {
 public:
  explicit CodeMemory(std::uint64_t size);
  CodeMemory(const CodeMemory&) = delete;
  CodeMemory& operator=(const CodeMemory&) = delete;
  ~CodeMemory();

  char* data() const { return memory_; }
  void seal();

 private:
  char* memory_;
  std::uint64_t size_;
};

}  // namespace isokern::platform

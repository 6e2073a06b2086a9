#include "platform/memory.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <new>

#include "platform/failure.hpp"

namespace isokern::platform {
namespace {
constexpr std::uint64_t mapped_from = 256 << 10;
constexpr std::align_val_t alignment{128};
}  // namespace

HostBlock allocate_host(std::uint64_t size) {
  if (size < mapped_from) return {operator new(size, alignment, std::nothrow), false};
  void* memory = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) return {};
  madvise(memory, size, MADV_HUGEPAGE);
  return {memory, true};
}

void release_host(void* memory, std::uint64_t size) {
  if (size < mapped_from) {
    operator delete(memory, alignment);
  } else {
    munmap(memory, size);
  }
}

std::uint64_t total_host_bytes() { return sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE); }
std::uint64_t free_host_bytes() { return sysconf(_SC_AVPHYS_PAGES) * sysconf(_SC_PAGESIZE); }

CodeMemory::CodeMemory(std::uint64_t size)
    : memory_(static_cast<char*>(
          mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0))),
      size_(size) {
  if (memory_ == MAP_FAILED) throw std::bad_alloc();
}

CodeMemory::~CodeMemory() { munmap(memory_, size_); }

void CodeMemory::seal() {
  if (mprotect(memory_, size_, PROT_READ | PROT_EXEC) != 0) {
    throw Failure(IK_ERROR_NO_DEVICE, "the system does not let this process run generated code");
  }
  __builtin___clear_cache(memory_, memory_ + size_);
}

}  // namespace isokern::platform

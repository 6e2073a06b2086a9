#include "platform/memory.hpp"

#include <new>

#include "platform/failure.hpp"
#include "platform/pages.hpp"

namespace isokern::platform {
namespace {
constexpr std::uint64_t mapped_from = 256 << 10;
constexpr std::align_val_t alignment{128};
}  // namespace

HostBlock allocate_host(std::uint64_t size) {
  if (size < mapped_from) return {operator new(size, alignment, std::nothrow), false};
  return {map_pages(size), true};
}

void release_host(void* memory, std::uint64_t size) {
  if (size < mapped_from) {
    operator delete(memory, alignment);
  } else {
    unmap_pages(memory, size);
  }
}

CodeMemory::CodeMemory(std::uint64_t size) : memory_(static_cast<char*>(map_pages(size))), size_(size) {
  if (memory_ == nullptr) throw std::bad_alloc();
}

CodeMemory::~CodeMemory() { unmap_pages(memory_, size_); }

void CodeMemory::seal() {
  if (!make_pages_runnable(memory_, size_))
    throw Failure(IK_ERROR_NO_DEVICE, "the system does not let this process run generated code");
}

}  // namespace isokern::platform

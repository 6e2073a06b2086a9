#include "platform/pages.hpp"

#include <sys/mman.h>
#include <unistd.h>
#ifdef __APPLE__
#include <sys/sysctl.h>
#endif

#include "platform/memory.hpp"

namespace isokern::platform {

void* map_pages(std::uint64_t size) {
  void* memory = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) return nullptr;
#ifdef __linux__
  madvise(memory, size, MADV_HUGEPAGE);
#endif
  return memory;
}

void unmap_pages(void* memory, std::uint64_t size) { munmap(memory, size); }

bool make_pages_runnable(char* memory, std::uint64_t size) {
  if (mprotect(memory, size, PROT_READ | PROT_EXEC) != 0) return false;
  __builtin___clear_cache(memory, memory + size);
  return true;
}

std::uint64_t total_host_bytes() { return sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE); }

std::uint64_t free_host_bytes() {
#ifdef __APPLE__
  std::uint32_t pages = 0;
  std::size_t size = sizeof pages;
  sysctlbyname("vm.page_free_count", &pages, &size, nullptr, 0);
#else
  const long pages = sysconf(_SC_AVPHYS_PAGES);
#endif
  return pages * sysconf(_SC_PAGESIZE);
}

}  // namespace isokern::platform

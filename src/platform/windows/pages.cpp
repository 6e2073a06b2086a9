#include "platform/pages.hpp"

#include "platform/memory.hpp"
#include "platform/windows/system.hpp"

namespace isokern::platform {
namespace {

MEMORYSTATUSEX memory_status() {
  MEMORYSTATUSEX status{};
  status.dwLength = sizeof status;
  GlobalMemoryStatusEx(&status);
  return status;
}

}  // namespace

void* map_pages(std::uint64_t size) {
  return VirtualAlloc(nullptr, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}

void unmap_pages(void* memory, std::uint64_t /*size*/) { VirtualFree(memory, 0, MEM_RELEASE); }

bool make_pages_runnable(char* memory, std::uint64_t size) {
  DWORD before = 0;
  return VirtualProtect(memory, size, PAGE_EXECUTE_READ, &before) != 0 &&
         FlushInstructionCache(GetCurrentProcess(), memory, size) != 0;
}

std::uint64_t total_host_bytes() { return memory_status().ullTotalPhys; }
std::uint64_t free_host_bytes() { return memory_status().ullAvailPhys; }

}  // namespace isokern::platform

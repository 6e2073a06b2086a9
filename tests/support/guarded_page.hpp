#pragma once

#include <cstddef>
#ifdef _WIN32
#include <windows.h>
#else
#include <sys/mman.h>
#endif

// Memory between two stretches that cannot be touched.
class GuardedPage {
 public:
#ifdef _WIN32
  GuardedPage() : all_(static_cast<char*>(VirtualAlloc(nullptr, 3 * size, MEM_RESERVE, PAGE_NOACCESS))) {
    VirtualAlloc(begin(), size, MEM_COMMIT, PAGE_READWRITE);
  }
  ~GuardedPage() { VirtualFree(all_, 0, MEM_RELEASE); }
#else
  GuardedPage()
      : all_(static_cast<char*>(mmap(nullptr, 3 * size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0))) {
    mprotect(begin(), size, PROT_READ | PROT_WRITE);
  }
  ~GuardedPage() { munmap(all_, 3 * size); }
#endif
  GuardedPage(const GuardedPage&) = delete;
  GuardedPage& operator=(const GuardedPage&) = delete;

  char* begin() const { return all_ + size; }
  char* end() const { return begin() + size; }

 private:
  static constexpr std::size_t size = 64 << 10;  // whole pages on any system

  char* all_;
};

#include <sys/mman.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <new>

#include "peers/space.hpp"

namespace bench {
namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20;

// Each page is first touched by the thread that a static schedule will later give it to.
void for_each_page(std::size_t bytes, const auto& visit) {
#pragma omp parallel for schedule(static)
  for (std::size_t start = 0; start < bytes; start += huge_page) {
    visit(start, std::min(huge_page, bytes - start));
  }
}

class HostSpace : public Space {
 public:
  bool select(const std::string& /*name*/, const std::string& /*description*/) override { return true; }

  // As good as the memory of Isokern's arrays: aligned, and in huge pages.
  std::shared_ptr<void> allocate(std::size_t bytes) override {
    const std::size_t rounded = (bytes + huge_page - 1) / huge_page * huge_page;
    void* memory = std::aligned_alloc(huge_page, rounded);
    if (memory == nullptr) throw std::bad_alloc();
    madvise(memory, rounded, MADV_HUGEPAGE);
    return {memory, std::free};
  }

  void fill(void* memory, unsigned char byte, std::size_t bytes) override {
    for_each_page(bytes, [=](std::size_t start, std::size_t size) {
      std::memset(static_cast<char*>(memory) + start, byte, size);
    });
  }

  void upload(void* memory, const void* host, std::size_t bytes) override { copy(memory, host, bytes); }
  void download(void* host, void* memory, std::size_t bytes) override { copy(host, memory, bytes); }
  void wait() override {}

 private:
  static void copy(void* to, const void* from, std::size_t bytes) {
    for_each_page(bytes, [=](std::size_t start, std::size_t size) {
      std::memcpy(static_cast<char*>(to) + start, static_cast<const char*>(from) + start, size);
    });
  }
};

}  // namespace

Space& host_space() {
  static HostSpace space;
  return space;
}

}  // namespace bench

// The cache gives back what was stored or nothing, whatever is on the disk. What it gives back is linked, or
// refused as an object file. Nothing is run.
#include <cstdio>
#include <cstdlib>
#include <fstream>

#include "backends/cpu/emitter.hpp"
#include "backends/cpu/object_file.hpp"
#include "platform/failure.hpp"
#include "platform/files.hpp"
#include "runtime/disk_cache.hpp"
#include "runtime/settings.hpp"

// In place of the library's, since AddressSanitizer guards the heap and not mapped pages.
namespace isokern::platform {
CodeMemory::CodeMemory(std::uint64_t size)
    : memory_(size <= 1 << 20 ? new char[size]() : throw std::bad_alloc()), size_(size) {}
CodeMemory::~CodeMemory() { ::operator delete[](memory_); }
void CodeMemory::seal() { size_ = 0; }
}  // namespace isokern::platform

namespace {

namespace fs = std::filesystem;
using namespace isokern;

void require(bool holds, const char* promise) {
  if (holds) return;
  std::fprintf(stderr, "it is not true that %s\n", promise);
  std::abort();
}

void link(std::string_view object) {
  try {
    const backends::cpu::LoadedObject loaded(object, backends::cpu::entry_name);
    // Its first byte must be there.
    static_cast<void>(*static_cast<const volatile char*>(loaded.entry()));
  } catch (const Failure& failure) {
    require(failure.status() == IK_ERROR_INTERNAL, "a bad object is our own fault");
  } catch (const std::bad_alloc&) {
    return;
  }
}

}  // namespace

// ISOKERN_CACHE_DIR must name a folder that is new or empty.
// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, size_t size) {
  const std::string_view input(bytes, size), key = input.substr(size - size % 4);
  const std::string folder = runtime::setting("ISOKERN_CACHE_DIR").value_or("");
  require(!folder.empty() && (!fs::exists(folder) || fs::is_empty(folder)), "ISOKERN_CACHE_DIR is empty");

  runtime::store_cached(key, input);
  require(runtime::load_cached(key) == input, "an entry with a valid checksum is read back");
  const fs::path path = *fs::directory_iterator(folder);
  const std::string entry = platform::read_file(path, UINT64_MAX);
  const std::size_t place = std::hash<std::string_view>()(input) % entry.size();
  std::string flipped = entry;
  flipped[place] = static_cast<char>(flipped[place] ^ (1 << size % 8));
  for (const std::string& damaged : {std::string(input), flipped, entry.substr(0, place)}) {
    std::ofstream(path, std::ios::binary) << damaged;
    // libFuzzer learns checksums from the comparison, so the input may be a true entry of something else.
    if (const auto found = runtime::load_cached(key)) {
      runtime::store_cached(key, *found);
      require(platform::read_file(path, UINT64_MAX) == damaged, "a damaged entry is a miss");
    }
  }
  fs::remove(path);
  link(input);
  return 0;
}

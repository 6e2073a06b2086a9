#include "runtime/disk_cache.hpp"

#include <algorithm>
#include <vector>

#include "platform/failure.hpp"
#include "platform/files.hpp"
#include "platform/sha256.hpp"
#include "platform/text.hpp"
#include "runtime/settings.hpp"

namespace isokern::runtime {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t largest_entry = 64 << 20;
constexpr std::uint64_t largest_cache = 512 << 20;
constexpr std::size_t checksum_size = 64;

// Entries are machine code, so a folder that others can write to is not used.
std::optional<fs::path> entry_path(std::string_view key) {
  std::optional<fs::path> folder = platform::user_cache_directory();
  if (folder) *folder /= "isokern";
  if (const auto chosen = setting("ISOKERN_CACHE_DIR")) folder = platform::path_from_utf8(*chosen);
  if (!folder || !platform::make_private_directory(*folder)) return std::nullopt;
  return *folder / (sha256(format("$\n$", ik_version(), key)) + ".ikc");
}

// It covers the name too, so that an entry copied over another is refused.
std::string checksum(const fs::path& path, std::string_view bytes) {
  return sha256(format("$$", path.filename().string(), bytes));
}

// Removes the oldest entries, and what killed writers left, until the cache is at three quarters of its
// limit.
void trim(const fs::path& folder) {
  std::vector<std::tuple<fs::file_time_type, std::uint64_t, fs::path>> entries;
  std::uint64_t total = 0;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (platform::utf8_of(entry.path().filename()).find(".ikc") != checksum_size) continue;
    entries.emplace_back(entry.last_write_time(), entry.file_size(), entry.path());
    total += entry.file_size();
  }
  if (total <= largest_cache) return;
  std::ranges::sort(entries);
  for (const auto& [time, size, path] : entries) {
    if (total <= largest_cache / 4 * 3) return;
    fs::remove(path);
    total -= size;
  }
}

}  // namespace

std::optional<std::string> load_cached(std::string_view key) noexcept {
  std::optional<std::string> result;
  try {
    const std::optional<fs::path> path = entry_path(key);
    if (!path || !fs::exists(*path)) return result;
    const std::string entry = platform::read_file(*path, largest_entry);
    const std::string_view bytes = std::string_view(entry).substr(checksum_size);
    if (entry.starts_with(checksum(*path, bytes))) result.emplace(bytes);
  } catch (const std::exception&) {
    result.reset();  // a miss
  }
  return result;
}

void store_cached(std::string_view key, std::string_view bytes) noexcept {
  try {
    const std::optional<fs::path> path = entry_path(key);
    if (!path) return;
    platform::replace_file(*path, checksum(*path, bytes).append(bytes), true);
    // Listing the folder is slow, so one store in 16 does it.
    if (path->filename().string().starts_with('0')) trim(path->parent_path());
  } catch (const std::exception&) {
    return;  // the next process compiles again
  }
}

}  // namespace isokern::runtime

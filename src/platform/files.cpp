#include "platform/files.hpp"

#include <atomic>
#include <cerrno>
#include <fstream>

#include "platform/failure.hpp"
#include "platform/process.hpp"
#include "platform/text.hpp"

namespace isokern::platform {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(const char* action, const fs::path& path, const std::string& cause) {
  throw Failure(IK_ERROR_FILE, format("cannot $ $: $", action, utf8_of(path), cause));
}

std::error_code last_system_error() { return {errno, std::generic_category()}; }

bool write_in_place(const fs::path& path, std::string_view bytes) {
  std::ofstream file(path, std::ios::binary);
  file.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  file.close();
  return file.good();
}

}  // namespace

fs::path path_from_utf8(std::string_view text) { return std::u8string(text.begin(), text.end()); }

std::string utf8_of(const fs::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

std::string read_file(const fs::path& path, std::uint64_t limit) {
  std::error_code error;
  const std::uint64_t size = fs::file_size(path, error);
  if (error) fail("read", path, error.message());
  if (size > limit) fail("read", path, format("it has $ bytes, and the limit is $", size, limit));
  std::string bytes(size, '\0');
  std::ifstream file(path, std::ios::binary);
  if (!file.read(bytes.data(), static_cast<std::streamsize>(size)))
    fail("read", path, last_system_error().message());
  return bytes;
}

void replace_file(const fs::path& path, std::string_view bytes, bool is_private) {
  static std::atomic<unsigned> serial{0};
  fs::path temporary = path;
  temporary += format(".$-$.tmp", process_id(), serial++);
  if (is_private && !make_private_file(temporary)) fail("write", path, last_system_error().message());

  const bool is_written = write_in_place(temporary, bytes);
  std::error_code error = is_written ? std::error_code() : last_system_error();
  if (is_written) fs::rename(temporary, path, error);
  if (is_written && !error) return;
  std::error_code ignored;
  fs::remove(temporary, ignored);
  fail("write", path, error.message());
}

void save_file(const fs::path& path, std::string_view bytes) {
  std::error_code ignored;
  const bool is_link = fs::is_symlink(path, ignored);
  if (!is_link && !fs::is_other(path, ignored)) return replace_file(path, bytes);
  if (fs::is_regular_file(path, ignored)) {
    const fs::path target = fs::canonical(path, ignored);
    if (!target.empty()) return replace_file(target, bytes);
  }
  if (!write_in_place(path, bytes)) fail("write", path, last_system_error().message());
}

}  // namespace isokern::platform

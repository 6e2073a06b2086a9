#include "platform/files.hpp"

#include <sys/stat.h>
#include <unistd.h>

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
  const std::u8string name = path.u8string();
  throw Failure(IK_ERROR_FILE, format("cannot $ $: $", action, std::string(name.begin(), name.end()), cause));
}

std::error_code last_system_error() { return {errno, std::generic_category()}; }

}  // namespace

fs::path path_from_utf8(std::string_view text) { return std::u8string(text.begin(), text.end()); }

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

void replace_file(const fs::path& path, std::string_view bytes) {
  static std::atomic<unsigned> serial{0};
  fs::path temporary = path;
  temporary += format(".$-$.tmp", getpid(), serial++);

  std::ofstream file(temporary, std::ios::binary);
  file.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  file.close();
  std::error_code error = file ? std::error_code() : last_system_error();
  if (file) fs::rename(temporary, path, error);
  if (file && !error) return;
  std::error_code ignored;
  fs::remove(temporary, ignored);
  fail("write", path, error.message());
}

bool make_private_directory(const fs::path& path) {
  std::error_code ignored;
  fs::create_directories((path.has_filename() ? path : path.parent_path()).parent_path(), ignored);
  mkdir(path.c_str(), S_IRWXU);
  struct stat status{};
  return stat(path.c_str(), &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == geteuid() &&
         (status.st_mode & (S_IWGRP | S_IWOTH)) == 0;
}

std::optional<fs::path> user_cache_directory() {
  if (const auto folder = environment_variable("XDG_CACHE_HOME")) return path_from_utf8(*folder);
  if (const auto home = environment_variable("HOME")) return path_from_utf8(*home) / ".cache";
  return std::nullopt;
}

}  // namespace isokern::platform

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "platform/files.hpp"
#include "platform/process.hpp"

namespace isokern::platform {

namespace fs = std::filesystem;

bool make_private_directory(const fs::path& path) {
  std::error_code ignored;
  fs::create_directories((path.has_filename() ? path : path.parent_path()).parent_path(), ignored);
  mkdir(path.c_str(), S_IRWXU);
  struct stat status{};
  return stat(path.c_str(), &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == geteuid() &&
         (status.st_mode & (S_IWGRP | S_IWOTH)) == 0;
}

bool make_private_file(const fs::path& path) {
  const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
  return file >= 0 && close(file) == 0;
}

std::optional<fs::path> user_cache_directory() {
#ifdef __APPLE__
  const char* const in_home = "Library/Caches";
#else
  const char* const in_home = ".cache";
#endif
  // A relative one would bring code from the current folder.
  if (const auto folder = environment_variable("XDG_CACHE_HOME"); folder && folder->starts_with('/'))
    return path_from_utf8(*folder);
  if (const auto home = environment_variable("HOME"); home && home->starts_with('/'))
    return path_from_utf8(*home) / in_home;
  return std::nullopt;
}

}  // namespace isokern::platform

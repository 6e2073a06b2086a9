#include "bind/files.hpp"

#include <fstream>
#include <random>

#include "system.hpp"

namespace isokern::cli {

namespace fs = std::filesystem;

TemporaryFile::TemporaryFile(fs::path neighbour) : path(std::move(neighbour)) {
  std::random_device random;
  path += "." + std::to_string(random()) + std::to_string(random()) + ".tmp";
}

TemporaryFile::~TemporaryFile() {
  std::error_code ignored;
  fs::remove(path, ignored);
}

void replace_file(const std::string& name, const std::string& text) {
  const fs::path destination = fs::weakly_canonical(path_of(name));  // a link stays a link
  const auto write_to = [&](const fs::path& path) {
    std::ofstream file(path, std::ios::binary);
    file << text;
    file.close();
    if (!file) throw std::system_error(errno, std::generic_category(), "cannot write " + name);
  };
  // A device, a pipe, or a link to a file that is yet to be made.
  const fs::file_status status = fs::symlink_status(destination);
  if (fs::exists(status) && !fs::is_regular_file(status)) return write_to(destination);
  const TemporaryFile whole(destination);
  write_to(whole.path);
  fs::rename(whole.path, destination);
}

}  // namespace isokern::cli

#pragma once

#include <filesystem>
#include <string>

namespace isokern::cli {

// A new name beside `neighbour`. Whatever has that name at the end is removed.
struct TemporaryFile {
  explicit TemporaryFile(std::filesystem::path neighbour);
  TemporaryFile(const TemporaryFile&) = delete;
  TemporaryFile& operator=(const TemporaryFile&) = delete;
  ~TemporaryFile();

  std::filesystem::path path;
};

// Writes it whole or not at all.
void replace_file(const std::string& name, const std::string& text);

}  // namespace isokern::cli

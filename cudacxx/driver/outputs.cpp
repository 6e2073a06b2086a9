#include "driver/outputs.hpp"

#include <unistd.h>

#include <cstring>
#include <fstream>
#include <sstream>

namespace isokern::cudacxx {

namespace fs = std::filesystem;

Outputs::Outputs() {
  std::string name = fs::absolute(fs::temp_directory_path() / "isokern-cc-XXXXXX");
  if (mkdtemp(name.data()) == nullptr)
    throw std::runtime_error("cannot make the folder " + name + ": " + std::strerror(errno));
  folder_ = name;
}

Outputs::~Outputs() {
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
  for (const File& file : files_) fs::remove(file.beside_destination, ignored);
}

fs::path Outputs::temporary(const fs::path& name) {
  const fs::path folder = folder_ / std::to_string(temporaries_++);
  fs::create_directory(folder);
  return folder / name;
}

fs::path Outputs::staged(const fs::path& destination) {
  if (!destination.has_filename() || fs::is_directory(destination))
    throw std::runtime_error("cannot write " + destination.string() + ": it is a folder");
  for (const File& file : files_) {
    if (file.destination == destination)
      throw std::runtime_error("two outputs would both be named " + destination.string());
  }
  files_.push_back({temporary(destination.filename()), destination, {}});
  return files_.back().made;
}

// Copying may fail halfway and renaming cannot, so every file is copied before any is renamed.
void Outputs::publish() {
  const auto check = [](const File& file, const std::error_code& error) {
    if (error) throw std::runtime_error("cannot write " + file.destination.string() + ": " + error.message());
  };
  std::error_code error;
  for (File& file : files_) {
    if (fs::is_other(file.destination)) {  // such as /dev/null, which must not be replaced
      write_file(file.destination, read_file(file.made));
      continue;
    }
    file.beside_destination = file.destination.parent_path() / ('.' + folder_.filename().string() +
                                                                file.made.parent_path().filename().string());
    fs::copy_file(file.made, file.beside_destination, error);
    check(file, error);
  }
  for (const File& file : files_) {
    if (!file.beside_destination.empty()) fs::rename(file.beside_destination, file.destination, error);
    check(file, error);
  }
}

std::string read_file(const fs::path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path.string() + ": " + std::strerror(errno));
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return std::move(bytes).str();
}

void write_file(const fs::path& path, const std::string& bytes) {
  std::ofstream file(path, std::ios::binary);
  if (!(file << bytes).flush())
    throw std::runtime_error("cannot write " + path.string() + ": " + std::strerror(errno));
}

}  // namespace isokern::cudacxx

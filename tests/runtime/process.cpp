#include "runtime/process.hpp"

#include <fstream>
#include <random>
#include <sstream>

namespace fs = std::filesystem;

std::ostream& operator<<(std::ostream& stream, const Outcome& outcome) {
  return stream << "status " << outcome.status << "\noutput:\n"
                << outcome.output << "errors:\n"
                << outcome.errors;
}

TemporaryFolder::TemporaryFolder() {
  std::random_device random;
  do {
    path_ = (fs::temp_directory_path() / ("isokern-test-" + std::to_string(random()))).string();
  } while (!fs::create_directory(path_));
  fs::permissions(path_, fs::perms::owner_all);
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::permissions(path_, fs::perms::owner_all, ignored);
  fs::remove_all(path_, ignored);
}

std::string read_file(const std::string& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path_of(path), std::ios::binary).rdbuf();
  return bytes.str();
}

void write_file(const std::string& path, const std::string& bytes) {
  if (!(std::ofstream(path_of(path), std::ios::binary) << bytes))
    throw std::runtime_error("cannot write " + path);
}

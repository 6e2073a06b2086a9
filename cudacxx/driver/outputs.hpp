// The files of one build. All are made in a temporary folder, so that a failure leaves nothing behind.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace isokern::cudacxx {

class Outputs {
 public:
  Outputs();
  Outputs(const Outputs&) = delete;
  Outputs& operator=(const Outputs&) = delete;
  ~Outputs();

  // A new path, in a folder of its own.
  std::filesystem::path temporary(const std::filesystem::path& name);
  // The same, for a file that `publish` will move to `destination`.
  std::filesystem::path staged(const std::filesystem::path& destination);
  void publish();

 private:
  struct File {
    std::filesystem::path made, destination, beside_destination;
  };

  std::filesystem::path folder_;
  std::vector<File> files_;
  int temporaries_ = 0;
};

std::string read_file(const std::filesystem::path& path);
void write_file(const std::filesystem::path& path, const std::string& bytes);

}  // namespace isokern::cudacxx

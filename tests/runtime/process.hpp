// Other processes and their files, for tests of what happens once in a process's life.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

// Changes to this process's environment. No value removes the variable.
using Environment = std::map<std::string, std::optional<std::string>>;

struct Outcome {
  int status = 0;  // 128 and the signal's number, if one ended it
  std::string output, errors;

  bool operator==(const Outcome&) const = default;
  friend std::ostream& operator<<(std::ostream& stream, const Outcome& outcome);
};

class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const std::filesystem::path& path() const { return path_; }
  std::string operator/(const std::string& name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
};

class Process {
 public:
  explicit Process(std::vector<std::string> command, const Environment& changes = {});
  Outcome wait() const;

 private:
  TemporaryFolder streams_;
  pid_t id_ = 0;
};

inline Outcome run(const std::vector<std::string>& command, const Environment& changes = {}) {
  return Process(command, changes).wait();
}

std::filesystem::path this_program();
std::string read_file(const std::filesystem::path& path);
void write_file(const std::filesystem::path& path, const std::string& bytes);

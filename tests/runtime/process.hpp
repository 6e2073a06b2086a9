// Other processes and their files, for tests of what happens once in a process's life.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#ifdef _WIN32
inline constexpr bool is_windows = true;
#else
inline constexpr bool is_windows = false;
#endif
inline const std::string library_path = is_windows ? "PATH" : "LD_LIBRARY_PATH";
inline const std::string cuda_driver = is_windows ? "nvcuda.dll" : "libcuda.so.1";

// Changes to this process's environment. No value removes the variable.
using Environment = std::map<std::string, std::optional<std::string>>;

struct Outcome {
  int status = 0;  // 128 and the signal's number, if one ended it
  std::string output, errors;

  bool operator==(const Outcome&) const = default;
  friend std::ostream& operator<<(std::ostream& stream, const Outcome& outcome);
};

// MinGW would take a plain string for Latin-1.
inline std::filesystem::path path_of(const std::string& utf8) {
  return std::u8string(utf8.begin(), utf8.end());
}

class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const std::string& path() const { return path_; }
  std::string operator/(const std::string& name) const { return path_ + "/" + name; }

 private:
  std::string path_;
};

class Process {
 public:
  explicit Process(std::vector<std::string> command, const Environment& changes = {});
  Outcome wait() const;

 private:
  TemporaryFolder streams_;
  std::intptr_t id_ = 0;
};

inline Outcome run(const std::vector<std::string>& command, const Environment& changes = {}) {
  return Process(command, changes).wait();
}

std::filesystem::path this_program();
void set_variable(const std::string& name, const std::optional<std::string>& value);
// Loads it, if need be.
void* find_in_library(const std::string& library, const char* symbol);
bool is_library_loaded(const std::string& library);

std::string read_file(const std::string& path);
void write_file(const std::string& path, const std::string& bytes);

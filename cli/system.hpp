// What the command does differently on Windows. Its own text is UTF-8 everywhere.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace isokern::cli {

inline std::filesystem::path path_of(const std::string& text) {
  return std::u8string(text.begin(), text.end());
}

inline std::string utf8_of(const std::filesystem::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

// Each runs isokern-cc, which is a program of its own so that this one needs no LLVM. The first gives its
// status.
int run_cuda_compiler(std::vector<std::string> arguments);
[[noreturn]] void become_cuda_compiler(std::vector<std::string> arguments);

// Runs isokern-pinvoke, which reads C headers with Clang, and gives its status.
int run_header_binder(std::vector<std::string> arguments);

// All of the command. The system's own entry point calls it.
int run_command(std::vector<std::string> arguments);

}  // namespace isokern::cli

// Where the compilers are, and this copy's own headers and libraries.
#pragma once

#include <filesystem>

#include "driver/options.hpp"

namespace isokern::cudacxx {

struct Toolchain {
  std::string clang;
  std::string host_compiler;
  std::string archiver;
  std::filesystem::path libraries;
  std::filesystem::path cuda_path;
  std::filesystem::path headers;
  // Clang's OpenMP code needs LLVM's library, which serves g++'s code too. Empty if it is not installed.
  std::filesystem::path openmp_library;
};

Toolchain find_toolchain(const Options& options);

}  // namespace isokern::cudacxx

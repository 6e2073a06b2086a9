#include "driver/toolchain.hpp"

#include <cstdlib>

namespace isokern::cudacxx {
namespace {

namespace fs = std::filesystem;

// Relative to the program, so that an installed copy can be moved. The second place is a build folder's.
fs::path find_libraries() {
  const fs::path programs = fs::read_symlink("/proc/self/exe").parent_path();
  for (const char* relative : {ISOKERN_BIN_TO_LIB, "../lib"}) {
    if (fs::exists(programs / relative / "isokern-cuda/include")) return fs::canonical(programs / relative);
  }
  throw std::runtime_error("the CUDA headers are missing from " +
                           (programs / ISOKERN_BIN_TO_LIB / "isokern-cuda").lexically_normal().string());
}

std::string find_clang() {
  const char* chosen = std::getenv("ISOKERN_CLANG");
  if (chosen != nullptr && *chosen != '\0') return chosen;
  return fs::exists(ISOKERN_CLANG) ? ISOKERN_CLANG : "clang++-19";
}

}  // namespace

Toolchain find_toolchain(const Options& options) {
  const std::string prefix = options.target.empty() ? "" : options.target + '-';
  Toolchain toolchain;
  toolchain.clang = find_clang();
  toolchain.host_compiler = prefix + "g++";
  if (!options.host_compiler.empty()) {
    const fs::path chosen = options.host_compiler;
    toolchain.host_compiler = fs::is_directory(chosen) ? chosen / toolchain.host_compiler : chosen;
  }
  toolchain.archiver = prefix + "ar";
  toolchain.libraries = find_libraries();
  toolchain.cuda_path = toolchain.libraries / "isokern-cuda";
  toolchain.headers = fs::canonical(toolchain.cuda_path / "include");
  const fs::path openmp = fs::weakly_canonical(toolchain.clang).parent_path().parent_path() / "lib/libomp.so";
  if (options.target.empty() && openmp.is_absolute() && fs::exists(openmp)) toolchain.openmp_library = openmp;
  return toolchain;
}

}  // namespace isokern::cudacxx

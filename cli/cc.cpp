#include <unistd.h>

#include <cstring>
#include <filesystem>

#include "commands.hpp"

namespace isokern::cli {

void run_cuda_compiler(std::vector<std::string> arguments) {
  std::string program = std::filesystem::read_symlink("/proc/self/exe").replace_filename("isokern-cc");
  if (!std::filesystem::exists(program)) {
    throw std::runtime_error(
        "this copy cannot compile CUDA C++: there is no isokern-cc beside it. Build Isokern with "
        "-DISOKERN_BUILD_CUDACXX=ON, which needs Clang and LLVM 19");
  }
  std::vector<char*> pointers{program.data()};
  for (std::string& argument : arguments) pointers.push_back(argument.data());
  pointers.push_back(nullptr);
  execv(program.c_str(), pointers.data());
  throw std::runtime_error("cannot run " + program + ": " + std::strerror(errno));
}

}  // namespace isokern::cli

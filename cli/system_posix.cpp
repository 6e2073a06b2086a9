#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __APPLE__
#include <crt_externs.h>
#include <mach-o/dyld.h>
#define environ (*_NSGetEnviron())
#endif

#include "system.hpp"

namespace isokern::cli {
namespace {

namespace fs = std::filesystem;

fs::path this_program() {
#ifdef __APPLE__
  std::uint32_t size = 4096;
  std::string path(size, '\0');
  _NSGetExecutablePath(path.data(), &size);
  return fs::canonical(path.c_str());
#else
  return fs::read_symlink("/proc/self/exe");
#endif
}

// A program that lies beside this one.
struct Tool {
  const char *name, *job;
};
constexpr Tool cuda_compiler{"isokern-cc", "compile CUDA C++"},
    header_binder{"isokern-pinvoke", "read C headers"};

// Puts the program before the arguments, and points to each.
std::vector<char*> command_for(const Tool& tool, std::vector<std::string>& arguments) {
  arguments.insert(arguments.begin(), this_program().replace_filename(tool.name));
  if (!fs::exists(arguments[0])) {
    throw std::runtime_error(
        std::string("this copy cannot ") + tool.job + ": there is no " + tool.name +
        " beside it. Build Isokern with -DISOKERN_BUILD_CUDACXX=ON, which needs Clang and LLVM 19");
  }
  std::vector<char*> pointers(arguments.size() + 1);
  for (std::size_t i = 0; i < arguments.size(); ++i) pointers[i] = arguments[i].data();
  return pointers;
}

int run(const Tool& tool, std::vector<std::string>& arguments) {
  const std::vector<char*> command = command_for(tool, arguments);
  pid_t child = 0;
  if (const int error = posix_spawn(&child, command[0], nullptr, nullptr, command.data(), environ))
    throw std::system_error(error, std::generic_category(), "cannot run " + arguments[0]);
  int status = 0;
  return waitpid(child, &status, 0) == child && WIFEXITED(status) ? WEXITSTATUS(status) : 1;
}

}  // namespace

int run_cuda_compiler(std::vector<std::string> arguments) { return run(cuda_compiler, arguments); }

int run_header_binder(std::vector<std::string> arguments) { return run(header_binder, arguments); }

void become_cuda_compiler(std::vector<std::string> arguments) {
  const std::vector<char*> command = command_for(cuda_compiler, arguments);
  execv(command[0], command.data());
  throw std::system_error(errno, std::generic_category(), "cannot run " + arguments[0]);
}

}  // namespace isokern::cli

int main(int argc, char** argv) { return isokern::cli::run_command({argv + 1, argv + argc}); }

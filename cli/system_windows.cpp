#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <cstdio>

#include "system.hpp"

namespace isokern::cli {

int run_cuda_compiler(std::vector<std::string> arguments) { become_cuda_compiler(std::move(arguments)); }

void become_cuda_compiler(std::vector<std::string> /*arguments*/) {
  throw std::runtime_error(
      "CUDA C++ is compiled on Linux, WSL included: make a module with `isokern compile` there, or an object "
      "with `isokern cc --target=x86_64-w64-mingw32`");
}

int run_header_binder(std::vector<std::string> /*arguments*/) {
  throw std::runtime_error(
      "C headers are read on Linux, WSL included. What is written there serves Windows too");
}

}  // namespace isokern::cli

// With `main`, names outside the system's code page would be lost.
int wmain(int count, wchar_t** wide) {
  std::vector<std::string> arguments;
  for (int i = 1; i < count; ++i) arguments.push_back(isokern::cli::utf8_of(wide[i]));
  // The same bytes as on any other system.
  for (std::FILE* stream : {stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
  const UINT code_page = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  const int status = isokern::cli::run_command(std::move(arguments));
  SetConsoleOutputCP(code_page);
  return status;
}

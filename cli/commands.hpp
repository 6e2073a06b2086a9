// Each command prints to standard output, and throws on failure.
#pragma once

#include <string>
#include <vector>

namespace isokern::cli {

// Becomes isokern-cc, which is a program of its own so that this one needs no LLVM.
[[noreturn]] void run_cuda_compiler(std::vector<std::string> arguments);

void list_devices(bool as_json);

struct ShowOptions {
  std::string path;
  std::string backend;  // empty for the module itself
  std::string kernel;   // empty for all
};
void show(const ShowOptions& options);

}  // namespace isokern::cli

// Turns the LLVM IR of Clang's device pass into an Isokern module.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

#include "isokern/c/build.h"

namespace isokern::cudacxx {

struct ImportOptions {
  ik_float_mode mode = IK_FLOAT_FUSED;
  // For a module that people load by hand: variables named as in the source, and only the source's
  // parameters.
  bool standalone = false;
  const char* host_layout = "lp64";  // of the target
  // An error inside one of these headers is reported at the user's line that called it.
  std::string own_headers;
};

// A pointer inside a by-value argument. The kernel takes it again as a parameter, after the source's own.
struct InnerPointer {
  std::uint32_t parameter = 0;
  std::uint32_t offset = 0;
};

struct ImportedKernel {
  std::string symbol;  // by which the host's code registers it
  std::string name;    // in the module, and so in messages
  std::vector<InnerPointer> inner_pointers;
  std::uint32_t most_threads = 0;  // in a block, from __launch_bounds__; else 0
};

struct Imported {
  std::string module_text;
  std::vector<ImportedKernel> kernels;
};

// Its message is whole: "FILE:LINE:COLUMN: error: CAUSE".
class ImportError : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

Imported import_bitcode(const std::string& path, const ImportOptions& options);

}  // namespace isokern::cudacxx

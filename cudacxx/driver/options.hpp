// What a command line asks for.
#pragma once

#include "driver/arguments.hpp"
#include "isokern/c/build.h"

namespace isokern::cudacxx {

// In order: those that link, those with an output for each source, and those that only print.
enum class Goal { program, shared_library, archive, objects, module, dependencies, help, version, cuda_path };
enum class Language { cuda, cxx, c, linker_input };

struct Input {
  std::string path;
  Language language;
};

struct Dependencies {
  bool wanted = false;
  bool system_headers = true;
  bool phony_targets = false;
  std::string file;
  std::string target;
};

struct Options {
  Goal goal = Goal::program;
  std::vector<Input> inputs;
  std::string output;
  std::string target;         // a triple; empty for this machine
  std::string host_compiler;  // a program or its folder
  std::string standard = "-std=gnu++17";
  ik_float_mode mode = IK_FLOAT_FUSED;
  Words preprocessor_flags;
  Words host_flags;      // -O, -g and -w
  Words compiler_flags;  // from -Xcompiler
  Words linker_flags;
  Dependencies dependencies;
  bool links_runtime = true;
  bool verbose = false;

  bool for_windows() const {
    return target.find("mingw") != std::string::npos || target.find("windows") != std::string::npos;
  }
};

// Throws if a flag is unknown or refused, or if the flags and inputs do not fit together.
Options parse_options(const Words& words);

extern const char* const usage;

}  // namespace isokern::cudacxx

// What every step of one build shares.
#pragma once

#include "driver/options.hpp"
#include "driver/outputs.hpp"
#include "driver/toolchain.hpp"

namespace isokern::cudacxx {

struct Job {
  Options options;
  Toolchain tools;
  Outputs outputs;

  // Passes the tool's diagnostics on, and gives what it printed. Throws if it fails.
  std::string run(const Words& command);
};

// One source file on its way through a compiler.
struct Source {
  std::string path;
  std::string dependent;     // the file that make should rebuild when a header changes
  std::string dependencies;  // make's rules, from each pass so far
};

// Runs a compiler on the source, with the user's preprocessor flags, and notes the headers that it read.
std::string run_compiler(Job& job, Words command, Source& source);

}  // namespace isokern::cudacxx

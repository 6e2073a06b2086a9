// Runs other programs, with no shell between.
#pragma once

#include <filesystem>

#include "driver/arguments.hpp"

namespace isokern::cudacxx {

// Files that take a program's streams. An empty path leaves the stream as ours.
struct Redirection {
  std::filesystem::path output;
  std::filesystem::path errors;
};

// Whether the program succeeded. Throws if it cannot start or crashes, or if we were told to stop.
bool run_program(const Words& command, const Redirection& redirection = {});

// From now on a signal to stop ends the running program and throws, so that temporary files are removed.
void defer_stop_signals();
void throw_if_stopped();
// Ends the process by the signal that was deferred, if any.
void obey_stop_signal();

}  // namespace isokern::cudacxx

#pragma once

#include <gmock/gmock.h>

#include "runtime/process.hpp"

using testing::HasSubstr;

// On the fake driver, so that the result is the same whatever GPUs the machine has.
inline Outcome isokern_command(std::vector<std::string> arguments, Environment changes = {}) {
  arguments.insert(arguments.begin(), ISOKERN_COMMAND);
  changes.insert({{library_path, FAKE_CUDA_FOLDER},
                  {"OCL_ICD_VENDORS", "/nonexistent/"},
                  {"OCL_ICD_FILENAMES", {}},
                  {"ISOKERN_DEVICE", {}}});
  return run(arguments, changes);
}

MATCHER_P(succeeds_with, output, "") {
  return arg.status == 0 && arg.errors.empty() &&
         testing::ExplainMatchResult(output, arg.output, result_listener);
}

// A status that is neither success nor a signal's, and a message of a line or two.
MATCHER_P(fails_saying, text, "") {
  return arg.status > 0 && arg.status < 128 && arg.errors.find(text) != std::string::npos &&
         std::ranges::count(arg.errors, '\n') <= 2 && arg.errors.size() < 300;
}

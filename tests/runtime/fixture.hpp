#pragma once

#include "runtime/kernels.hpp"
#include "runtime/process.hpp"
#include "support/each.hpp"

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

class WithKernels : public testing::Test, protected Kernels {};

// The CPU copies nothing.
inline std::uint64_t on_a_gpu(std::uint64_t copies) {
  return ik::default_device().memory_bytes() != 0 ? copies : 0;
}

// The programs that the tests start lie beside them, so that a build can be moved.
inline std::string beside_the_tests(const std::string& name) {
  return this_program().replace_filename(name).string();
}

// Runs one of the scenarios in guest/.
inline Outcome run_guest(const std::string& scenario, const Environment& changes = {}) {
  return run({beside_the_tests("runtime_guest"), scenario}, changes);
}

// A process that printed this, wrote nothing to standard error and ended with status 0.
inline Outcome printed(const std::string& output) { return {0, output, ""}; }

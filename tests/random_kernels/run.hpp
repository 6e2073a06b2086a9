#pragma once

#include <string>

#include "random_kernels/evaluate.hpp"

namespace random_kernels {

struct Outcome {
  ik_status status = IK_OK;  // of building and launching
  std::string fault;         // empty if all is as expected
};

// On the default device.
Outcome run(const Program& program, const Expected& expected);

// The launch and the module, for a report.
std::string describe(const Program& program);

}  // namespace random_kernels

// Finds the devices of every platform, and what each can do.
#pragma once

#include <vector>

#include "backends/opencl/loader.hpp"
#include "backends/opencl/target.hpp"

namespace isokern::backends::opencl {

struct Hardware {
  Handle platform = nullptr;
  Handle device = nullptr;  // null for a platform that has none
  std::string description;
  std::string reason;    // why it is rejected, or empty
  std::string identity;  // all that a program binary depends on, besides its source
  std::string build_options;
  std::uint64_t memory_bytes = 0;
  std::uint32_t shared_bytes = 0;
  bool same_bits = false;
  Target target;
};

// The best first, and never empty. Throws IK_ERROR_NO_DEVICE, with the reason.
const std::vector<Hardware>& all_hardware();

}  // namespace isokern::backends::opencl

#pragma once

#include <array>
#include <cstdint>

namespace isokern::backends::opencl {

// What the code for a device depends on. The defaults are those of a GPU that keeps the same-bits promise.
struct Target {
  bool is_gpu = true;
  bool has_f64 = true;
  bool has_fma = true;
  bool has_atomics_64 = true;
  bool has_extended_atomics_64 = true;  // min, max, and, or, xor
  bool takes_ptx = false;               // as inline assembly, which reaches NVIDIA's warps and fences
  bool is_pocl_cpu = false;
  bool runs_in_lockstep = true;
  std::uint64_t parameter_bytes = 1024;
  std::uint32_t group_items = 256;
  std::array<std::uint32_t, 3> group_extents{256, 256, 64};

  // The local memory that the emitted code may take for itself.
  std::uint32_t reserved_local_bytes() const { return 128 + (takes_ptx ? 0 : 4 * group_items); }
};

}  // namespace isokern::backends::opencl

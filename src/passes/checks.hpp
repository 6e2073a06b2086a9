// What ISOKERN_CHECK adds to a kernel that `prepare` has made. Each adds faults, and their messages.
#pragma once

#include "ir/module.hpp"

namespace isokern::passes {

// The size of an allocation that is not known, and a place in it from which no index can leave.
inline constexpr std::int64_t unknown_size = INT64_MAX, unknown_place = unknown_size / 2;

// Faults before each access outside the array, variable or table that its pointer comes from. For each array
// parameter, it adds two i64 at the end: the pointer's place in its allocation, and that allocation's size.
void check_bounds(ir::Module& module, ir::Function& kernel);

// Faults at races in shared memory, reads of it before any write, and barriers that only some items reach. It
// relies on the CPU's order of running a group. Its records follow the launch's own dynamic shared memory,
// whose size it takes as one more i64 parameter.
struct SharingRecords {
  std::uint64_t static_bytes = 0;  // of the kernel's shared arrays
  std::uint64_t granule = 0;       // how many bytes one record stands for

  // What a launch needs in place of its own.
  std::uint64_t dynamic_bytes(std::uint64_t own) const;
};
SharingRecords check_sharing(ir::Module& module, ir::Function& kernel);

}  // namespace isokern::passes

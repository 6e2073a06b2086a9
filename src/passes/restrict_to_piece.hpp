#pragma once

#include "ir/module.hpp"

namespace isokern::passes {

// The i64 parameters that restrict_to_piece adds after a kernel's own, in this order.
struct PieceParameters {
  // For each of the three axes, in items and then in groups: where the piece starts, and the whole's size.
  enum : std::size_t { first_item, items, first_group, groups, per_axis };
  // Then for each array, in elements of the whole: what the argument holds, and what the kernel may write.
  enum : std::size_t { first_held, held, first_owned, owned, per_array };
};

// Makes a kernel that `prepare` has made run as part of a larger grid, on parts of its arrays. It faults
// before any access outside those parts, and throws if it has one that cannot be checked. Gives for each
// parameter the widest alignment that its accesses assume.
std::vector<std::uint64_t> restrict_to_piece(ir::Module& module, ir::Function& kernel);

}  // namespace isokern::passes

#pragma once

#include <map>

#include "ir/pointers.hpp"

namespace isokern::passes {

// If every access to a local array is of one size and in steps of it, the items' copies can be interleaved
// element by element, and items that use the same index then use adjacent addresses. Gives that size for each
// local array, or 0.
std::map<ir::ValueId, std::uint64_t> find_element_sizes(const ir::Function& kernel,
                                                        const ir::Pointers& pointers);

}  // namespace isokern::passes

#pragma once

#include "runtime/kernel.hpp"

namespace isokern::runtime {

// With all that may run in its place. The library's own have no checks: those would tell a user nothing, and
// NVIDIA's assembler runs out of predicates on the checked sort.
std::unique_ptr<ik_kernel> make_kernel(const ik_module& module, std::string_view name,
                                       bool has_checks = false);

}  // namespace isokern::runtime

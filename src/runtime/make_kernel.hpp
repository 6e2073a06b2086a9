#pragma once

#include "runtime/kernel.hpp"

namespace isokern::runtime {

// With all that may run in its place. The library's own have no checks: those would tell a user nothing, and
// NVIDIA's assembler runs out of predicates on the checked sort.
std::unique_ptr<ik_kernel> make_kernel(const ik_module& module, std::string_view name,
                                       bool has_checks = false);

// For passes to change: the kernel alone, after passes::prepare, in a module that shares the variables.
std::unique_ptr<ik_module> prepared_copy(const ik_module& module, std::string_view name);

}  // namespace isokern::runtime

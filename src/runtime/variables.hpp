#pragma once

#include "ir/module_handle.hpp"

namespace isokern::runtime {

// The array that holds a variable. The first call makes it, with its initial values.
std::shared_ptr<ik_array> variable_array(const ik_module& module, std::size_t index);

}  // namespace isokern::runtime

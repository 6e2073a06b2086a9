#pragma once

#include "runtime/storage.hpp"

namespace isokern::runtime {

// A new array with the same contents, made on a device if one holds them.
ik_array clone(const ik_array& array);

}  // namespace isokern::runtime

#pragma once

#include "ir/module.hpp"

namespace isokern::ir {

// Adds the source's one function to this thread's module in progress, unless one of its name is there. It
// must make no calls, and use no module variables.
void import_function(const Module& source);

}  // namespace isokern::ir

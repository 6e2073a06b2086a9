#pragma once

#include "ir/module.hpp"

namespace isokern::ir {

// The .ikm text. Values and labels are numbered afresh, so equal modules give equal text.
std::string print(const Module& module);

std::string print(const Module& module, const Function& function);

}  // namespace isokern::ir

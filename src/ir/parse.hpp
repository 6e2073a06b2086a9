#pragma once

#include "ir/module.hpp"

namespace isokern::ir {

// Reads and verifies .ikm text. Throws IK_ERROR_MODULE, with `origin` and the line of the fault.
Module parse(std::string_view text, std::string_view origin);

}  // namespace isokern::ir

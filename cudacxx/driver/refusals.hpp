// Names what nvcc has and Isokern lacks, where a tool would only say that something is unknown.
#pragma once

#include "driver/arguments.hpp"

namespace isokern::cudacxx {

// Throws if the next argument is such a flag.
void refuse_flag(Arguments& arguments);

// False for NVIDIA's runtime, which ours replaces. Throws for NVIDIA's other libraries.
bool wants_library(const std::string& name);

// Clang's diagnostics, with the reason added to each error that comes of an unsupported feature.
std::string explain_refusals(const std::string& diagnostics);

}  // namespace isokern::cudacxx

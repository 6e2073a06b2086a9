#pragma once

#include <string>

namespace isokern::cudacxx {

// Rewrites the bitcode of Clang's host pass so that it calls our runtime, and NVIDIA's can share the process.
void redirect_runtime_calls(const std::string& bitcode_path);

}  // namespace isokern::cudacxx

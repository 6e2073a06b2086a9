#pragma once

#include "import/build.hpp"

namespace isokern::cudacxx {

// Builds what an `asm` statement computes, and gives its outputs. `text` and `constraints` are as LLVM has
// them.
Values translate_ptx(const std::string& text, const std::string& constraints,
                     const std::vector<ik_type>& outputs, const Values& inputs);

}  // namespace isokern::cudacxx

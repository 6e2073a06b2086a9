#pragma once

#include <llvm/IR/Module.h>

#include "import/build.hpp"
#include "import/import.hpp"

namespace isokern::cudacxx {

// A pointer to it, in the function that is being built.
Value build_global(const llvm::GlobalVariable& global, const ImportOptions& options);

// Whether it is a __device__ or __constant__ variable.
bool is_module_variable(const llvm::GlobalVariable& global);

}  // namespace isokern::cudacxx

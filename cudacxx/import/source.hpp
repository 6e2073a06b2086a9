// What the user wrote: names and lines, for modules and for errors.
#pragma once

#include <llvm/IR/Module.h>

#include "import/import.hpp"

namespace isokern::cudacxx {

struct SourcePlace {
  std::string file;
  std::uint32_t line = 0, column = 0;

  [[noreturn]] void refuse(const std::string& cause) const;
};

SourcePlace place_of(const llvm::Function& function);
// In inlined code, the innermost place that is not in one of our headers or the system's.
SourcePlace place_of(const llvm::Instruction& instruction, const ImportOptions& options);

// "scan::step<float>", with no parameters.
std::string short_name(const llvm::GlobalValue& global);
std::string full_name(const llvm::GlobalValue& global);

}  // namespace isokern::cudacxx

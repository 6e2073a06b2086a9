#pragma once

#include "backends/cpu/loader.hpp"
#include "platform/processor.hpp"

namespace isokern::backends::cpu {

// From LLVM IR as text to a relocatable ELF object, for this processor at a given level.
class Compiler {
 public:
  Compiler(const Llvm& llvm, platform::VectorLevel level);

  // All that an object depends on, besides its source.
  std::string identity() const;
  std::string compile(const std::string& source, bool has_many_loops) const;

 private:
  const Llvm& llvm_;
  std::string processor_, features_;
};

}  // namespace isokern::backends::cpu

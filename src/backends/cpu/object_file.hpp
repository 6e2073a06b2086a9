#pragma once

#include <memory>
#include <string_view>

#include "platform/memory.hpp"

namespace isokern::backends::cpu {

// A kernel's ELF object, linked into one mapping. LLVM's own JIT linker maps code and constants apart in
// versions 15 and 16, where a large array between them would put the constants out of the code's reach.
class LoadedObject {
 public:
  LoadedObject(std::string_view object, std::string_view entry_name);

  void* entry() const { return entry_; }

 private:
  std::unique_ptr<platform::CodeMemory> memory_;
  void* entry_ = nullptr;
};

}  // namespace isokern::backends::cpu

// Apart from the rest, because LLVM's pass headers are slow to compile, and its C API needs none.
#include <llvm-c/Support.h>
#include <llvm-c/Transforms/PassBuilder.h>

#include <array>

#include "import/clean_up.hpp"

namespace isokern::cudacxx {

void run_passes(llvm::Module& module, llvm::StringRef pipeline) {
  // A loop is unrolled whole or not at all. Peeling would put one barrier in two places.
  [[maybe_unused]] static const bool configured = [] {
    const std::array arguments{"isokern", "-unroll-allow-peeling=false"};
    LLVMParseCommandLineOptions(arguments.size(), arguments.data(), "");
    return true;
  }();
  LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
  LLVMPassBuilderOptionsSetLoopUnrolling(options, 1);
  LLVMErrorRef error = LLVMRunPasses(llvm::wrap(&module), pipeline.str().c_str(), nullptr, options);
  LLVMDisposePassBuilderOptions(options);
  if (error == nullptr) return;
  const std::unique_ptr<char, void (*)(char*)> message(LLVMGetErrorMessage(error), LLVMDisposeErrorMessage);
  throw ImportError(module.getSourceFileName() + ": error: " + message.get());
}

}  // namespace isokern::cudacxx

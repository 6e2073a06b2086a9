#include "backends/cpu/compiler.hpp"

#include <memory>

#include "platform/failure.hpp"
#include "platform/text.hpp"

namespace isokern::backends::cpu {
namespace {

using Owned = std::unique_ptr<void, void (*)(Handle)>;

// From llvm-c/TargetMachine.h.
constexpr int default_optimisation = 2, position_independent = 2, small_code_model = 3, object_file = 1;

}  // namespace

Compiler::Compiler(const Llvm& llvm, platform::VectorLevel level) : llvm_(llvm) {
  if (level == platform::vector_level()) {
    // The features matter because an old LLVM calls a new processor "generic".
    processor_ = llvm.take_message(llvm.GetHostCPUName());
    features_ = llvm.take_message(llvm.GetHostCPUFeatures());
  } else {
    processor_ = level == platform::VectorLevel::avx2 ? "x86-64-v3" : "x86-64";
  }
  // macOS keeps this register for itself.
  if (std::string_view(llvm_target) == "AArch64")
    features_ += features_.empty() ? "+reserve-x18" : ",+reserve-x18";
}

std::string Compiler::identity() const {
  return format("$ $ $ $", llvm_.name, llvm_triple, processor_, features_);
}

std::string Compiler::compile(const std::string& source, bool has_many_loops) const {
  char* message = nullptr;
  const auto require = [&](int failed, const char* stage) {
    if (failed != 0)
      internal_error(format("$ could not $: $", llvm_.name, stage, llvm_.take_message(message)));
  };

  Handle target = nullptr;
  require(llvm_.GetTargetFromTriple(llvm_triple, &target, &message), "find this processor");
  const Owned machine(llvm_.CreateTargetMachine(target, llvm_triple, processor_.c_str(), features_.c_str(),
                                                default_optimisation, position_independent, small_code_model),
                      llvm_.DisposeTargetMachine);

  // The context owns the module, and the parser takes the buffer.
  const Owned context(llvm_.ContextCreate(), llvm_.ContextDispose);
  Handle module = nullptr;
  Handle text = llvm_.CreateMemoryBufferWithMemoryRangeCopy(source.data(), source.size(), "kernel");
  require(llvm_.ParseIRInContext(context.get(), text, &module, &message), "parse the kernel");
  const Owned layout(llvm_.CreateTargetDataLayout(machine.get()), llvm_.DisposeTargetData);
  llvm_.SetTarget(module, llvm_triple);
  llvm_.SetModuleDataLayout(module, layout.get());

  const Owned options(llvm_.CreatePassBuilderOptions(), llvm_.DisposePassBuilderOptions);
  llvm_.PassBuilderOptionsSetLoopVectorization(options.get(), 0);
  llvm_.PassBuilderOptionsSetLoopUnrolling(options.get(), 0);
  // The usual passes study each loop in the light of all those before it, which takes quadratic time.
  const char* const passes = has_many_loops
                                 ? "always-inline,function(early-cse<memssa>,simplifycfg,loop-mssa(licm))"
                                 : "default<O2>";
  if (Handle error = llvm_.RunPasses(module, passes, machine.get(), options.get())) {
    const std::unique_ptr<char, void (*)(char*)> reason(llvm_.GetErrorMessage(error),
                                                        llvm_.DisposeErrorMessage);
    internal_error(format("$ could not optimise the kernel: $", llvm_.name, reason.get()));
  }

  Handle buffer = nullptr;
  require(llvm_.TargetMachineEmitToMemoryBuffer(machine.get(), module, object_file, &message, &buffer),
          "compile the kernel");
  const Owned object(buffer, llvm_.DisposeMemoryBuffer);
  return {llvm_.GetBufferStart(buffer), llvm_.GetBufferSize(buffer)};
}

}  // namespace isokern::backends::cpu

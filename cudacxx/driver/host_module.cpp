#include "driver/host_module.hpp"

#include <llvm-c/BitReader.h>
#include <llvm-c/BitWriter.h>
#include <llvm-c/Core.h>

#include <memory>
#include <stdexcept>
#include <string_view>

#include "driver/outputs.hpp"

namespace isokern::cudacxx {
namespace {

// Clang writes calls to these by name, whatever the headers declare.
constexpr const char* runtime_calls[] = {"__cudaRegisterFatBinary",    "__cudaRegisterFatBinaryEnd",
                                         "__cudaRegisterFunction",     "__cudaRegisterVar",
                                         "__cudaUnregisterFatBinary",  "__cudaPushCallConfiguration",
                                         "__cudaPopCallConfiguration", "cudaLaunchKernel"};

void add_prefix(LLVMModuleRef module, const char* name) {
  LLVMValueRef function = LLVMGetNamedFunction(module, name);
  if (function == nullptr) return;
  const std::string prefixed = std::string("isokern_") + name;
  if (LLVMValueRef declared = LLVMGetNamedFunction(module, prefixed.c_str())) {
    LLVMReplaceAllUsesWith(function, declared);
    LLVMDeleteFunction(function);
  } else {
    LLVMSetValueName2(function, prefixed.data(), prefixed.size());
  }
}

// NVIDIA's tools take whatever is in these sections for their own format.
void leave_nvidia_sections(LLVMModuleRef module) {
  for (LLVMValueRef global = LLVMGetFirstGlobal(module); global != nullptr;
       global = LLVMGetNextGlobal(global)) {
    const char* name = LLVMGetSection(global);
    const std::string_view section = name == nullptr ? "" : name;
    if (section == ".nv_fatbin" || section == ".nvFatBinSegment") LLVMSetSection(global, "");
  }
}

}  // namespace

void redirect_runtime_calls(const std::string& bitcode_path) {
  const std::string bitcode = read_file(bitcode_path);
  const std::unique_ptr<LLVMOpaqueContext, decltype(&LLVMContextDispose)> context(LLVMContextCreate(),
                                                                                  LLVMContextDispose);
  const std::unique_ptr<LLVMOpaqueMemoryBuffer, decltype(&LLVMDisposeMemoryBuffer)> buffer(
      LLVMCreateMemoryBufferWithMemoryRange(bitcode.data(), bitcode.size(), "host", 0),
      LLVMDisposeMemoryBuffer);
  // Without a handler, LLVM would end the process at an error.
  LLVMContextSetDiagnosticHandler(context.get(), [](LLVMDiagnosticInfoRef, void*) {}, nullptr);
  LLVMModuleRef module = nullptr;  // the context owns it
  if (LLVMParseBitcodeInContext2(context.get(), buffer.get(), &module) != 0)
    throw std::runtime_error("cannot read Clang's output; it must be Clang 19");
  for (const char* name : runtime_calls) add_prefix(module, name);
  leave_nvidia_sections(module);
  if (LLVMWriteBitcodeToFile(module, bitcode_path.c_str()) != 0)
    throw std::runtime_error("cannot write " + bitcode_path);
}

}  // namespace isokern::cudacxx

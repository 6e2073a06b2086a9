#include "backends/cpu/loader.hpp"

#include <optional>

#include "backends/common/services.hpp"
#include "platform/failure.hpp"
#include "platform/lazy.hpp"
#include "platform/text.hpp"

namespace isokern::backends::cpu {
namespace {

constexpr int oldest_version = 15, newest_version = 22;

Llvm find_llvm() {
  if (platform::llvm_library_names(newest_version).empty())
    throw Failure(IK_ERROR_NO_DEVICE, "libLLVM is not used on this system");
  if (const auto chosen = setting("ISOKERN_LIBLLVM")) {
    try {
      return Llvm(platform::SharedLibrary(*chosen));
    } catch (const Failure& failure) {
      throw Failure(IK_ERROR_NO_DEVICE, format("ISOKERN_LIBLLVM cannot be used ($)", failure.what()));
    }
  }
  std::string refused;
  for (int version = newest_version; version >= oldest_version; --version) {
    for (const std::string& name : platform::llvm_library_names(version)) {
      std::optional<platform::SharedLibrary> library;
      try {
        return Llvm(library.emplace(name));
      } catch (const Failure& failure) {
        if (library) refused = format(" that works ($)", failure.what());
      }
    }
  }
  throw Failure(IK_ERROR_NO_DEVICE,
                format("there is no libLLVM $ to $$", oldest_version, newest_version, refused));
}

}  // namespace

const Llvm& Llvm::instance() { return immortal<Lazy<Llvm>>().get(find_llvm); }

Llvm::Llvm(const platform::SharedLibrary& library) : name(library.name()) {
#define ISOKERN_ROW(Result, function, ...) library.require(function, "LLVM" #function);
  ISOKERN_LLVM_FUNCTIONS(ISOKERN_ROW)
#undef ISOKERN_ROW
  // The first came with version 15 and its `ptr` type, and went when the second came.
  if (library.find("LLVMContextSetOpaquePointers") == nullptr && library.find("LLVMGetVersion") == nullptr) {
    throw Failure(IK_ERROR_NO_DEVICE, format("$ is older than LLVM $", name, oldest_version));
  }
  for (const char* part : {"TargetInfo", "Target", "TargetMC", "AsmPrinter"}) {
    void (*initialize)() = nullptr;
    library.require(initialize, format("LLVMInitialize$$", llvm_target, part).c_str());
    initialize();
  }
}

std::string Llvm::take_message(char* message) const {
  std::string text = message == nullptr ? "" : message;
  DisposeMessage(message);
  return text;
}

}  // namespace isokern::backends::cpu

// libLLVM, opened at run time and used through its C API alone.
#pragma once

#include <cstddef>
#include <string>

#include "platform/shared_library.hpp"

namespace isokern::backends::cpu {

// LLVM's handles are all opaque pointers. Each of these exists from LLVM 15 to 22.
using Handle = void*;
// clang-format off
#define ISOKERN_LLVM_FUNCTIONS(X)                                                                        \
  X(Handle, ContextCreate)                                                                               \
  X(void, ContextDispose, Handle)                                                                        \
  X(Handle, CreateMemoryBufferWithMemoryRangeCopy, const char*, std::size_t, const char*)                \
  X(int, ParseIRInContext, Handle, Handle, Handle*, char**)                                              \
  X(void, DisposeMessage, char*)                                                                         \
  X(char*, GetHostCPUName)                                                                               \
  X(char*, GetHostCPUFeatures)                                                                           \
  X(int, GetTargetFromTriple, const char*, Handle*, char**)                                              \
  X(Handle, CreateTargetMachine, Handle, const char*, const char*, const char*, int, int, int)           \
  X(void, DisposeTargetMachine, Handle)                                                                  \
  X(Handle, CreateTargetDataLayout, Handle)                                                              \
  X(void, DisposeTargetData, Handle)                                                                     \
  X(void, SetModuleDataLayout, Handle, Handle)                                                           \
  X(void, SetTarget, Handle, const char*)                                                                \
  X(Handle, CreatePassBuilderOptions)                                                                    \
  X(void, PassBuilderOptionsSetLoopVectorization, Handle, int)                                           \
  X(void, PassBuilderOptionsSetLoopUnrolling, Handle, int)                                               \
  X(void, DisposePassBuilderOptions, Handle)                                                             \
  X(Handle, RunPasses, Handle, const char*, Handle, Handle)                                              \
  X(char*, GetErrorMessage, Handle)                                                                      \
  X(void, DisposeErrorMessage, char*)                                                                    \
  X(int, TargetMachineEmitToMemoryBuffer, Handle, Handle, int, char**, Handle*)                          \
  X(const char*, GetBufferStart, Handle)                                                                 \
  X(std::size_t, GetBufferSize, Handle)                                                                  \
  X(void, DisposeMemoryBuffer, Handle)
// clang-format on

struct Llvm {
  // The one that ISOKERN_LIBLLVM names, or else the newest installed. Throws IK_ERROR_NO_DEVICE with the
  // reason.
  static const Llvm& instance();

  explicit Llvm(const platform::SharedLibrary& library);

  // Copies and frees a string that LLVM made.
  std::string take_message(char* message) const;

  std::string name;
#define ISOKERN_ROW(Result, function, ...) Result (*function)(__VA_ARGS__) = nullptr;
  ISOKERN_LLVM_FUNCTIONS(ISOKERN_ROW)
#undef ISOKERN_ROW
};

#ifdef __aarch64__
inline constexpr const char* llvm_target = "AArch64";
inline constexpr const char* llvm_triple = "aarch64-unknown-linux-gnu";
#else
inline constexpr const char* llvm_target = "X86";
inline constexpr const char* llvm_triple = "x86_64-unknown-linux-gnu";
#endif

}  // namespace isokern::backends::cpu

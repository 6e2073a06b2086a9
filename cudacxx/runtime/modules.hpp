// The kernels and variables that host objects register. Nothing is parsed until it is used, and each device
// has a module of its own, since CUDA gives each its own variables.
#pragma once

#include <memory>

#include "device.hpp"
#include "object.hpp"

namespace isokern::cudart {

struct Kernel {
  std::unique_ptr<ik_kernel, decltype(&ik_kernel_release)> handle{nullptr, ik_kernel_release};
  std::vector<ik_parameter> parameters;  // those of the source
  std::vector<InnerPointer> inner_pointers;
  int most_threads = 0;
  std::uint64_t static_shared_bytes = 0;
  bool uses_dynamic_shared = false;

  // What cudaFuncSetAttribute sets.
  std::atomic<int> most_dynamic_shared_bytes{0}, carveout{cudaSharedmemCarveoutDefault};
};

struct Variable {
  void* address = nullptr;
  std::size_t size = 0;
};

// Each takes the address by which the host knows it.
std::shared_ptr<Kernel> find_kernel(Device& device, const void* entry);
Variable find_variable(Device& device, const void* symbol);

// The device's variables start afresh at their next use.
void unload_modules(Device& device);

}  // namespace isokern::cudart

// Clang calls these from each object's static constructor and exit handler.
#pragma GCC visibility push(default)
extern "C" {
void** isokern___cudaRegisterFatBinary(const void* wrapper);
void isokern___cudaRegisterFatBinaryEnd(void** object);
int isokern___cudaRegisterFunction(void** object, const void* entry, const char*, const char* name, int,
                                   void*, void*, void*, void*, int*);
void isokern___cudaRegisterVar(void** object, const void* symbol, const char*, const char* name, int, size_t,
                               int, int);
void isokern___cudaUnregisterFatBinary(void** object);
}
#pragma GCC visibility pop

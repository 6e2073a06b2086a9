#include "platform/shared_library.hpp"

#include <dlfcn.h>

#include "platform/failure.hpp"
#include "platform/processor.hpp"
#include "platform/text.hpp"

namespace isokern::platform {
namespace {

void* open_library(const std::string& name) {
  const IeeeFloatMode restored;  // a library's initialisers may change the mode
  void* handle = dlopen(name.c_str(), RTLD_LAZY | RTLD_LOCAL);
  if (handle == nullptr) throw Failure(IK_ERROR_NO_DEVICE, dlerror());
  return handle;
}

}  // namespace

SharedLibrary::SharedLibrary(std::string name) : name_(std::move(name)), handle_(open_library(name_)) {}

void* SharedLibrary::find(const char* symbol) const { return dlsym(handle_, symbol); }

void* SharedLibrary::required(const char* symbol) const {
  void* address = find(symbol);
  if (address == nullptr) throw Failure(IK_ERROR_NO_DEVICE, format("$ lacks the function $", name_, symbol));
  return address;
}

std::string cuda_driver_name() { return "libcuda.so.1"; }

std::string opencl_loader_name() { return "libOpenCL.so.1"; }

std::vector<std::string> llvm_library_names(int version) {
  return {format("libLLVM.so.$.1", version), format("libLLVM-$.so.1", version),
          format("libLLVM-$.so", version)};
}

}  // namespace isokern::platform

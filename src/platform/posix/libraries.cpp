#include <dlfcn.h>

#include "platform/failure.hpp"
#include "platform/shared_library.hpp"
#include "platform/text.hpp"

namespace isokern::platform {

void* SharedLibrary::open(const std::string& name) {
  void* handle = dlopen(name.c_str(), RTLD_LAZY | RTLD_LOCAL);
  if (handle == nullptr) throw Failure(IK_ERROR_NO_DEVICE, dlerror());
  return handle;
}

void* SharedLibrary::find(const char* symbol) const { return dlsym(handle_, symbol); }

std::string plugin_extension() { return ".so"; }

#ifdef __APPLE__

// By whole paths, since the loader would look for a bare name in the current folder too.
std::string cuda_driver_name() { return "/usr/local/cuda/lib/libcuda.dylib"; }
std::string opencl_loader_name() { return "/System/Library/Frameworks/OpenCL.framework/OpenCL"; }

std::vector<std::string> llvm_library_names(int version) {
  return {format("/opt/homebrew/opt/llvm@$/lib/libLLVM.dylib", version),
          format("/usr/local/opt/llvm@$/lib/libLLVM.dylib", version)};
}

#else

std::string cuda_driver_name() { return "libcuda.so.1"; }
std::string opencl_loader_name() { return "libOpenCL.so.1"; }

std::vector<std::string> llvm_library_names(int version) {
  return {format("libLLVM.so.$.1", version), format("libLLVM-$.so.1", version),
          format("libLLVM-$.so", version)};
}

#endif

}  // namespace isokern::platform

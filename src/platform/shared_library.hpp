#pragma once

#include <string>
#include <vector>

namespace isokern::platform {

// A driver or libLLVM. It is never closed: they leave threads and exit handlers behind.
class SharedLibrary {
 public:
  // Throws IK_ERROR_NO_DEVICE with the loader's message.
  explicit SharedLibrary(std::string name);

  // Null if it is absent.
  void* find(const char* symbol) const;

  template <class Function>
  void require(Function*& function, const char* symbol) const {
    function = reinterpret_cast<Function*>(required(symbol));
  }

  const std::string& name() const { return name_; }

 private:
  static void* open(const std::string& name);
  void* required(const char* symbol) const;

  std::string name_;
  void* handle_ = nullptr;
};

std::string plugin_extension();
std::string cuda_driver_name();
std::string opencl_loader_name();
// The names that one major version goes by. There are none where functions are not called as on Linux.
std::vector<std::string> llvm_library_names(int version);

}  // namespace isokern::platform

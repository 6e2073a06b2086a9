#include "platform/shared_library.hpp"

#include "platform/failure.hpp"
#include "platform/processor.hpp"
#include "platform/text.hpp"

namespace isokern::platform {

SharedLibrary::SharedLibrary(std::string name) : name_(std::move(name)) {
  const IeeeFloatMode restored;  // a library's initialisers may change the mode
  handle_ = open(name_);
}

void* SharedLibrary::required(const char* symbol) const {
  void* address = find(symbol);
  if (address == nullptr) throw Failure(IK_ERROR_NO_DEVICE, format("$ lacks the function $", name_, symbol));
  return address;
}

}  // namespace isokern::platform

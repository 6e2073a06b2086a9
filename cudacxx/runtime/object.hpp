// The text that isokern-cc embeds in a host object, where NVIDIA's compiler puts GPU code:
//
//   isokern cuda object 1
//   kernel NAME PARAMETER:OFFSET ...
//   (an empty line)
//   the module
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace isokern::cudart {

// A pointer inside an argument, which the kernel takes again as a parameter after its own.
struct InnerPointer {
  std::size_t parameter = 0, offset = 0;
};

// Both throw if the text is not such an object.
std::string_view module_text(std::string_view object);
std::vector<InnerPointer> inner_pointers(std::string_view object, std::string_view kernel);

}  // namespace isokern::cudart

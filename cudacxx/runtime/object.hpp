// The text that isokern-cc embeds in a host object, where NVIDIA's compiler puts GPU code:
//
//   isokern cuda object 1
//   kernel SYMBOL [threads=LAUNCH_BOUND] [PARAMETER:OFFSET]... (a tab) NAME_IN_THE_MODULE
//   (an empty line)
//   the module
#pragma once

#include <climits>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace isokern::cudart {

// A pointer inside an argument, which the kernel takes again as a parameter after its own.
struct InnerPointer {
  std::size_t parameter = 0, offset = 0;
};

struct KernelNotes {
  std::string name;
  int most_threads = INT_MAX;
  std::vector<InnerPointer> inner_pointers;
};

// Both throw if the text is not such an object.
std::string_view module_text(std::string_view object);
KernelNotes notes_on(std::string_view object, std::string_view kernel);

}  // namespace isokern::cudart

#include "object.hpp"

#include <sstream>

#include "errors.hpp"

namespace isokern::cudart {
namespace {

std::size_t end_of_header(std::string_view object) {
  const std::size_t gap = object.find("\n\n");
  require(object.starts_with("isokern cuda object 1\n") && gap != std::string_view::npos,
          cudaErrorInvalidKernelImage, "it was not made by this version of isokern-cc");
  return gap + 2;
}

}  // namespace

std::string_view module_text(std::string_view object) { return object.substr(end_of_header(object)); }

KernelNotes notes_on(std::string_view object, std::string_view kernel) {
  const std::string start = "kernel " + std::string(kernel);
  for (std::string_view rest = object.substr(0, end_of_header(object)); !rest.empty();) {
    const std::string_view whole = rest.substr(0, rest.find('\n')), line = whole.substr(0, whole.find('\t'));
    rest.remove_prefix(whole.size() + 1);
    if (!line.starts_with(start) || (line.size() > start.size() && line[start.size()] != ' ')) continue;
    require(line.size() < whole.size(), cudaErrorInvalidKernelImage, "a kernel has no name");
    KernelNotes notes;
    notes.name = whole.substr(line.size() + 1);
    std::istringstream words{std::string(line.substr(start.size()))};
    words.imbue(std::locale::classic());
    if (constexpr std::string_view bound = " threads="; line.substr(start.size()).starts_with(bound)) {
      words.ignore(bound.size()) >> notes.most_threads;
      require(!words.fail() && notes.most_threads > 0, cudaErrorInvalidKernelImage,
              "a launch bound is malformed");
    }
    while (!(words >> std::ws).eof()) {
      InnerPointer& pointer = notes.inner_pointers.emplace_back();
      char colon = 0;
      words >> pointer.parameter >> colon >> pointer.offset;
      require(!words.fail() && colon == ':', cudaErrorInvalidKernelImage, "a kernel's line is malformed");
    }
    return notes;
  }
  throw Error(cudaErrorInvalidDeviceFunction, "the device code has no " + start);
}

}  // namespace isokern::cudart

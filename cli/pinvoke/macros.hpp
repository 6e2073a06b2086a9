// Finds the values of a header's macros, by having Clang compile a use of each.
#pragma once

#include <optional>

#include "pinvoke/parse.hpp"

namespace isokern::pinvoke {

struct Macro {
  std::string name, position;
  std::optional<Constant> constant{};
  std::string why_not{};  // if there is no constant
};

// The user's macros, in order. Those with no text, such as include guards, and those that were undefined
// again are left out.
std::vector<Macro> read_macros(const Source& source, System system, const Parse& parsed);

}  // namespace isokern::pinvoke

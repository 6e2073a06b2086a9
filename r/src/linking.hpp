#pragma once

#include <R_ext/Rdynload.h>

#include <initializer_list>
#include <string_view>
#include <utility>

namespace isokern::r {

// Making one, while the library loads, adds to what packages with `LinkingTo: isokern` can call.
struct OfferedFunctions {
  OfferedFunctions(std::initializer_list<std::pair<const std::string_view, DL_FUNC>> by_name);
};

}  // namespace isokern::r

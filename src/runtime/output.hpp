#pragma once

#include <string_view>

namespace isokern::runtime {

// To the user's sink, or to standard output. The text of two calls is never mixed.
void write_output(std::string_view text);

}  // namespace isokern::runtime

#pragma once

#include "pinvoke/parse.hpp"

namespace isokern::pinvoke {

// Compiles the header for each system, and keeps what one C# file can offer on both. Throws if it does not
// compile. With `is_linux_only`, Windows is taken to be the same as Linux.
void read_header(const Source& source, bool is_linux_only, Header& header);

}  // namespace isokern::pinvoke

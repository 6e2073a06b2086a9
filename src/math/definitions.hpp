// The library's functions as IR, for the pass that expands them.
#pragma once

#include <string_view>

#include "isokern/c/build.h"

namespace isokern::math {

// Traces an algorithm into the function that this thread is building. Operands and result share one type.
using Definition = ik_value (*)(const ik_value* operands);

// `operation` is a name from the table of operations. Null if the library does not define it for `type`.
Definition find_definition(std::string_view operation, ik_type type);

}  // namespace isokern::math

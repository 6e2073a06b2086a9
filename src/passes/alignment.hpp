#pragma once

#include "passes/writer.hpp"

namespace isokern::passes {

// How many low bits of an integer or pointer are known to be zero.
unsigned trailing_zeros(const Writer& writer, ValueId value);

}  // namespace isokern::passes

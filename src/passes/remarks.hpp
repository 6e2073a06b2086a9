#pragma once

#include "passes/pipeline.hpp"

namespace isokern::passes {

// What keeps the kernel from its best speed: a line of text for each remark, in the order of the source.
std::string remarks(Program program);

}  // namespace isokern::passes

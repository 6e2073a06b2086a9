#pragma once

#include "backends/interp/bytecode.hpp"
#include "platform/processor.hpp"

namespace isokern::backends::interp {

// `kernel` is from lower_to_vectors. `data` has the address of each of its module's tables.
Bytecode emit(ir::Function kernel, const std::vector<const void*>& data, platform::VectorLevel level);

}  // namespace isokern::backends::interp

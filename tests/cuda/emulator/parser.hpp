#pragma once

#include <string_view>

#include "cuda/emulator/memory.hpp"

namespace fake_cuda {

// Puts the program's variables in `memory`. Throws a Fault for anything that it does not know.
Program parse(std::string_view ptx, Memory& memory);

}  // namespace fake_cuda

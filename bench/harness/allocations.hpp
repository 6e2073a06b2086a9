#pragma once

#include <cstdint>

namespace bench {

// The calls of operator new so far, from any thread and any library.
std::uint64_t allocations();

}  // namespace bench

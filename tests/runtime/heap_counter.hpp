#pragma once

#include <cstdint>

// How often this thread has allocated from the heap, in this program or in any library.
std::uint64_t heap_allocations();

#pragma once

#include <cstdint>

// How often this thread has allocated from the heap, in this program or in any library.
std::uint64_t heap_allocations();

extern const bool can_fail_allocations;
// Makes this thread's allocation of that number from now throw. 0 is none. Gives how many were still to go.
std::uint64_t fail_allocation(std::uint64_t number);

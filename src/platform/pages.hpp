// Memory straight from the operating system.
#pragma once

#include <cstdint>

namespace isokern::platform {

// Zeros that can be written, or null.
void* map_pages(std::uint64_t size);
void unmap_pages(void* memory, std::uint64_t size);
// They can then no longer be written. False if the system forbids it.
bool make_pages_runnable(char* memory, std::uint64_t size);

}  // namespace isokern::platform

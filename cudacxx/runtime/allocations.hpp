// The memory that the program has allocated or registered.
#pragma once

#include "device.hpp"

namespace isokern::cudart {

ik_memory_info memory_at(const void* pointer);
// Throws unless the pointer is into memory that the runtime knows.
ik_memory_info require_known(const void* pointer);

// Gives null for no bytes. `flags` are kept for cudaHostGetFlags.
void* allocate(Device& device, ik_memory_kind kind, std::size_t size, unsigned flags = 0);
void register_memory(void* pointer, std::size_t size, unsigned flags);
unsigned flags_of(const void* start);

enum class Freeing : std::uint8_t { device_or_managed, pinned, registered };
void free_memory(void* pointer, Freeing what);
void free_all(Device& device);

}  // namespace isokern::cudart

#pragma once

#include <cstdint>

namespace isokern::runtime {

// ISOKERN_THREADS, or else every core that the process may use. Throws if the setting is no count.
unsigned thread_count();
// Call it when the setting has changed.
void forget_thread_count();

// Runs each task once, in IEEE float mode, and returns when all have run. The caller works too.
void parallel_for(std::uint64_t count, void (*run)(void* context, std::uint64_t task), void* context);

}  // namespace isokern::runtime

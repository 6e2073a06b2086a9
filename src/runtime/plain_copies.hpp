// Copies and fills of plain memory, as memory.h describes them.
#pragma once

#include "runtime/queues.hpp"
#include "runtime/timeline.hpp"

namespace isokern::runtime {

inline constexpr CopyReason asked_for{"the program asked for it"};

void copy_plain_memory(ik_queue& queue, std::uint64_t to, std::uint64_t from, std::uint64_t size);
void fill_plain_memory(ik_queue& queue, std::uint64_t address, std::uint8_t byte, std::uint64_t size);

// For any address of the queue's device. Both have finished with the host's memory when they return.
void upload(const ik_queue& queue, std::uint64_t address, const void* source, std::uint64_t size,
            CopyReason reason = asked_for);
void download(const ik_queue& queue, void* destination, std::uint64_t address, std::uint64_t size,
              CopyReason reason = asked_for);

}  // namespace isokern::runtime

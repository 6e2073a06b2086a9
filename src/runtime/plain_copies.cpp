#include "runtime/plain_copies.hpp"

#include <algorithm>
#include <cstring>

#include "platform/failure.hpp"
#include "platform/text.hpp"
#include "runtime/plain_memory.hpp"
#include "runtime/thread_pool.hpp"

namespace isokern::runtime {
namespace {

constexpr std::uint64_t largest_relay = 16 << 20, host_piece = 1 << 20;

// One end of a copy, as the queue's device sees it.
struct End {
  End(const ik_device& user, std::uint64_t address, std::uint64_t size) : memory(find_plain_memory(address)) {
    if (address == 0) throw Failure(IK_ERROR_ARGUMENT, "an address is null");
    if (memory.kind != IK_MEMORY_UNKNOWN && size > memory.start + memory.size - address) {
      if (memory.kind != IK_MEMORY_REGISTERED) {
        throw Failure(IK_ERROR_ARGUMENT, format("$ bytes at offset $ go past the end of a buffer of $", size,
                                                address - memory.start, memory.size));
      }
      memory = {};  // the caller's memory goes on past what is pinned
    }
    const bool is_mapped = memory.is_mapped_for(user);
    is_foreign = memory.is_remote() && memory.device != &user;
    is_on_host = !memory.is_remote() && !(is_mapped && memory.kind == IK_MEMORY_MANAGED);
    is_in_reach =
        (is_mapped && memory.start_in_kernels == memory.start) || (memory.is_remote() && !is_foreign);
    if (is_foreign) memory.device->space->require_reachable();
  }

  ik_queue& owner(ik_queue& user) const { return is_foreign ? memory.device->queues->default_queue() : user; }

  PlainMemory memory;
  bool is_foreign = false;  // of another device
  bool is_on_host = false;
  bool is_in_reach = false;  // of the device's own copies
};

// One core cannot fill the memory bus.
template <class Piece>
void in_pieces(std::uint64_t size, Piece piece) {
  if (size < 4 * host_piece) return piece(0, size);
  auto run = [&](std::uint64_t i) { piece(i * host_piece, std::min(host_piece, size - i * host_piece)); };
  parallel_for((size + host_piece - 1) / host_piece,
               [](void* context, std::uint64_t i) { (*static_cast<decltype(run)*>(context))(i); }, &run);
}

void copy_on_host(std::uint64_t to, std::uint64_t from, std::uint64_t size) {
  const auto move = [&](std::uint64_t first, std::uint64_t bytes) {
    std::memmove(host_pointer(to + first), host_pointer(from + first), bytes);
  };
  if (to < from + size && from < to + size) return move(0, size);
  in_pieces(size, move);
}

void relay(const ik_queue& receiver, std::uint64_t to, const ik_queue& sender, std::uint64_t from,
           std::uint64_t size) {
  std::vector<char> bytes(std::min(size, largest_relay));
  for (std::uint64_t done = 0; done < size; done += bytes.size()) {
    const std::uint64_t part = std::min<std::uint64_t>(bytes.size(), size - done);
    download(sender, bytes.data(), from + done, part);
    upload(receiver, to + done, bytes.data(), part);
  }
}

}  // namespace

void upload(const ik_queue& queue, std::uint64_t address, const void* source, std::uint64_t size,
            CopyReason reason) {
  const ik_device& device = queue.device;
  timed_copy("upload", device.name, reason, size, [&] {
    rethrow(queue.handle != nullptr
                ? device.backend->upload_in(device.handle, queue.handle, address, source, size)
                : device.backend->upload(device.handle, address, source, size));
  });
}

void download(const ik_queue& queue, void* destination, std::uint64_t address, std::uint64_t size,
              CopyReason reason) {
  const ik_device& device = queue.device;
  timed_copy("download", device.name, reason, size, [&] {
    rethrow(queue.handle != nullptr
                ? device.backend->download_in(device.handle, queue.handle, destination, address, size)
                : device.backend->download(device.handle, destination, address, size));
  });
}

void copy_plain_memory(ik_queue& queue, std::uint64_t to, std::uint64_t from, std::uint64_t size) {
  if (size == 0) return;
  const ik_device& device = queue.device;
  const End target(device, to, size), source(device, from, size);
  if (to == from) return;
  if (target.is_in_reach && source.is_in_reach && device.backend->copy != nullptr) {
    timed_copy("copy", device.name, asked_for, size,
               [&] { rethrow(device.backend->copy(device.handle, queue.handle, to, from, size)); });
    return queue.note_untracked_work();
  }

  // Earlier work may still be using pinned memory, which the host is about to touch.
  const auto needs_idle_queue = [](const End& end) {
    return end.is_foreign || (end.is_on_host && end.memory.kind != IK_MEMORY_UNKNOWN);
  };
  if (needs_idle_queue(target) || needs_idle_queue(source)) rethrow(ik_queue_synchronize(&queue));
  for (const End* end : {&target, &source}) {
    if (end->is_foreign) rethrow(ik_device_synchronize(end->memory.device));
  }
  if (target.is_on_host && source.is_on_host) {
    copy_on_host(to, from, size);
  } else if (source.is_on_host) {
    upload(target.owner(queue), to, host_pointer(from), size);
    queue.note_untracked_work();
  } else if (target.is_on_host) {
    download(source.owner(queue), host_pointer(to), from, size);
  } else {
    relay(target.owner(queue), to, source.owner(queue), from, size);
  }
  if (target.is_foreign) rethrow(ik_queue_synchronize(&target.owner(queue)));
}

void fill_plain_memory(ik_queue& queue, std::uint64_t address, std::uint8_t byte, std::uint64_t size) {
  if (size == 0) return;
  const ik_device& device = queue.device;
  const End target(device, address, size);
  if (target.is_in_reach && device.backend->fill != nullptr) {
    rethrow(device.backend->fill(device.handle, queue.handle, address, byte, size));
    return queue.note_untracked_work();
  }
  rethrow(ik_queue_synchronize(&queue));
  if (target.is_on_host) {
    return in_pieces(size, [&](std::uint64_t first, std::uint64_t bytes) {
      std::memset(host_pointer(address + first), byte, bytes);
    });
  }
  const std::vector<std::uint8_t> bytes(std::min(size, largest_relay), byte);
  for (std::uint64_t done = 0; done < size; done += bytes.size()) {
    copy_plain_memory(queue, address + done, address_of(bytes.data()),
                      std::min<std::uint64_t>(bytes.size(), size - done));
  }
}

}  // namespace isokern::runtime

#include "runtime/address_arguments.hpp"

#include <algorithm>
#include <cstring>

#include "platform/failure.hpp"
#include "platform/text.hpp"
#include "runtime/plain_copies.hpp"

namespace isokern::runtime {
namespace {

// Two launches that mirrored one buffer at once would undo each other's writes.
struct Mirroring {
  std::mutex mutex;
};

}  // namespace

AddressArguments::~AddressArguments() {
  for (Mirror& mirror : mirrors_) queue_.device.space->recycle(std::move(mirror.buffer));
}

void AddressArguments::add(std::size_t position, std::uint64_t address, bool writes, char* slot) {
  if (address == 0) return;
  const ik_device& device = queue_.device;
  const PlainMemory memory = find_plain_memory(address);
  if (memory.kind == IK_MEMORY_DEVICE && memory.device->space != device.space) {
    throw Failure(IK_ERROR_ARGUMENT,
                  format("argument $ points into the memory of $", position + 1, memory.device->name));
  }
  if ((memory.kind == IK_MEMORY_PINNED || memory.kind == IK_MEMORY_REGISTERED) && !device.space->is_host() &&
      !memory.is_mapped_for(device)) {
    throw Failure(
        IK_ERROR_ARGUMENT,
        format("argument $ points into the host's memory, which this device cannot map", position + 1));
  }
  uses_.push_back({memory, address, writes, slot});
}

std::uint64_t AddressArguments::mirrored_address(const Use& use) {
  const PlainMemory& memory = use.memory;
  auto mirror =
      std::ranges::find_if(mirrors_, [&](const Mirror& made) { return made.memory.start == memory.start; });
  if (mirror == mirrors_.end()) {
    if (!mirroring_) mirroring_ = std::unique_lock(immortal<Mirroring>().mutex);
    mirrors_.reserve(mirrors_.size() + 1);
    mirror = mirrors_.insert(mirrors_.end(),
                             {memory, allocate_idle(queue_.device, *queue_.device.space, memory.size + 1)});
    upload(queue_, mirror->buffer.address, host_pointer(memory.start), memory.size, {"managed memory"});
  }
  mirror->is_written = mirror->is_written || use.writes;
  return mirror->buffer.address + (use.address - memory.start);
}

void AddressArguments::before_launch(ik_backend_launch& launch) {
  const ik_device& device = queue_.device;
  for (const Use& use : uses_) {
    const bool needs_mirror =
        use.memory.kind == IK_MEMORY_MANAGED && !device.space->is_host() && !use.memory.is_mapped_for(device);
    const std::uint64_t address = needs_mirror ? mirrored_address(use) : use.address;
    std::memcpy(use.slot, &address, sizeof address);

    // Any other address may be in an array, or at the end of a neighbour of any size.
    if (!use.memory.is_padded) launch.disjoint = 0;
    // An index of either sign may cross the whole buffer, wherever in it the address is.
    launch.largest_array =
        use.memory.is_padded ? std::max(launch.largest_array, use.memory.size) : UINT64_MAX;
    for (const Use* other = uses_.data(); other != &use; ++other) {
      if (other->memory.start == use.memory.start && (use.writes || other->writes)) launch.disjoint = 0;
    }
  }
}

void AddressArguments::after_launch() {
  if (mirrors_.empty()) return;
  for (const Mirror& mirror : mirrors_) {
    if (mirror.is_written)
      download(queue_, host_pointer(mirror.memory.start), mirror.buffer.address, mirror.memory.size,
               {"managed memory"});
  }
  rethrow(ik_queue_synchronize(&queue_));  // before the mirrors go back to the pool
}

}  // namespace isokern::runtime

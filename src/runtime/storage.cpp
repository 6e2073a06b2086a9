#include "runtime/storage.hpp"

#include <algorithm>

#include "platform/failure.hpp"
#include "platform/process.hpp"

namespace isokern::runtime {

Storage::Storage(void* wrapped, std::uint64_t size)
    : size_(size),
      wrapped_address_(reinterpret_cast<std::uintptr_t>(wrapped)),
      contents_(Contents::written),
      copies_{{&MemorySpace::host(), {wrapped_address_, size}, true}} {
  platform::watch_for_exit();
}

Storage::~Storage() {
  const bool wraps = wrapped_address_ != 0;
  // There is no one to tell of a failure here. A caller who must know reads the array first.
  if (wraps && !platform::is_exiting()) catching([&] { make_valid(MemorySpace::host()); });
  for (std::size_t i = wraps ? 1 : 0; i < copies_.size(); ++i)
    copies_[i].space->recycle(std::move(copies_[i].buffer));
}

std::size_t Storage::copy_in(MemorySpace& space) {
  const auto index =
      static_cast<std::size_t>(std::ranges::find(copies_, &space, &Copy::space) - copies_.begin());
  if (index == copies_.size()) {
    copies_.reserve(index + 1);
    copies_.push_back({&space, space.allocate(size_), false});
  }
  return index;
}

std::uint64_t Storage::make_valid(MemorySpace& space, bool discard, ik_queue* queue) {
  const std::size_t index = copy_in(space);
  const std::uint64_t address = copies_[index].buffer.address;
  if (copies_[index].valid) return address;

  if (discard) {
    note_write(space);
  } else if (contents_ != Contents::written) {
    if (contents_ == Contents::zeros && !copies_[index].buffer.zeroed)
      space.zero(copies_[index].buffer, size_, queue);
  } else if (space.is_host()) {
    const auto source = std::ranges::find(copies_, true, &Copy::valid);
    source->space->download(host_pointer(address), source->buffer, size_);
    count_copy(IK_COUNT_DOWNLOADS, IK_COUNT_DOWNLOADED_BYTES);
  } else {
    const void* source = host_pointer(make_valid(MemorySpace::host()));  // this may move the copies
    space.upload(copies_[index].buffer, source, size_, queue);
    count_copy(IK_COUNT_UPLOADS, IK_COUNT_UPLOADED_BYTES);
  }
  copies_[index].valid = true;
  return address;
}

void Storage::note_write(const MemorySpace& space) {
  contents_ = Contents::written;
  for (Copy& copy : copies_) copy.valid = copy.space == &space;
}

const MemorySpace* Storage::holder() {
  if (contents_ != Contents::written) return nullptr;
  for (const Copy& copy : copies_) {
    if (copy.valid && !copy.space->is_host() && copy.space->is_reachable()) return copy.space;
  }
  return &MemorySpace::host();
}

void Storage::count_copy(ik_counter copies, ik_counter bytes) {
  for (Counters* counted : {&counters, &process_counters}) {
    counted->add(copies);
    counted->add(bytes, size_);
  }
}

}  // namespace isokern::runtime

#include "runtime/storage.hpp"

#include <algorithm>

#include "platform/failure.hpp"
#include "platform/process.hpp"
#include "platform/text.hpp"

namespace isokern::runtime {

Storage::Storage(void* wrapped, std::uint64_t size)
    : size_(size),
      owner_(Owner::wrapper),
      outside_address_(reinterpret_cast<std::uintptr_t>(wrapped)),
      contents_(Contents::written),
      copies_{{&MemorySpace::host(), {outside_address_, size}, true}} {
  platform::watch_for_exit();
}

Storage::Storage(MemorySpace& space, std::uint64_t address, std::uint64_t size)
    : size_(size),
      owner_(Owner::lender),
      contents_(Contents::written),
      copies_{{&space, {address, size}, true}} {
  share(space);
}

Storage::~Storage() {
  // There is no one to tell of a failure here. A caller who must know reads the array first.
  if (owner_ == Owner::wrapper && !platform::is_exiting())
    catching([&] { make_valid(MemorySpace::host(), {"its wrapper has ended"}); });
  if (owner_ == Owner::lender && !platform::is_exiting()) give_back();
  for (std::size_t i = owner_ == Owner::isokern ? 0 : 1; i < copies_.size(); ++i)
    copies_[i].space->recycle(std::move(copies_[i].buffer));
}

// The lender's own later work follows ours in its stream, so that needs no wait.
void Storage::give_back() {
  if (!copies_[0].space->is_reachable()) return;
  const bool is_same_stream = lender.queue != nullptr && lender.queue->handle == lender.stream;
  catching([&] { copies_[0].buffer.pending.finish_except_in(is_same_stream ? lender.queue : nullptr); });
  if (lender.give_back != nullptr) lender.give_back(lender.context);
}

void Storage::share(MemorySpace& space) {
  if (shared_in_ != nullptr && shared_in_ != &space) {
    throw Failure(IK_ERROR_ARRAY_IN_USE,
                  format("cannot share an array on $ while it is shared on $; lend a clone", space.name(),
                         shared_in_->name()));
  }
  platform::watch_for_exit();
  note_write(space);
  shared_in_ = &space;
  ++sharers_;
  outside_address_ = copies_[copy_in(space)].buffer.address;
}

void Storage::stop_sharing() {
  if (is_valid_in(*shared_in_)) note_write(*shared_in_);
  if (--sharers_ != 0) return;
  shared_in_ = nullptr;
  outside_address_ = owner_ == Owner::wrapper ? copies_[0].buffer.address : 0;
}

void Storage::copy_to_shared_buffer() {
  if (is_valid_in(*shared_in_)) return;
  make_valid(*shared_in_, {"another library shares it"});
  shared_in_->finish_all_work();
}

bool Storage::is_valid_in(const MemorySpace& space) const {
  return std::ranges::any_of(copies_, [&](const Copy& copy) { return copy.space == &space && copy.valid; });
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

std::uint64_t Storage::make_valid(MemorySpace& space, CopyReason reason, bool discard, ik_queue* queue) {
  if (shared_in_ != nullptr && shared_in_ != &space && is_valid_in(*shared_in_)) {
    shared_in_->finish_all_work();
    note_write(*shared_in_);
  }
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
    try {
      timed_copy("download", source->space->name(), reason, size_,
                 [&] { source->space->download(host_pointer(address), source->buffer, size_); });
    } catch (const Failure& failure) {
      if (failure.status() != IK_ERROR_DEVICE) throw;
      throw Failure(
          IK_ERROR_DEVICE,
          format("cannot read an array: its only copy is on $, and is lost if that device has failed: $",
                 source->space->name(), failure.what()));
    }
    count_copy(IK_COUNT_DOWNLOADS, IK_COUNT_DOWNLOADED_BYTES, size_);
  } else {
    const void* source = host_pointer(make_valid(MemorySpace::host(), reason));  // this may move the copies
    timed_copy("upload", space.name(), reason, size_,
               [&] { space.upload(copies_[index].buffer, source, size_, queue); });
    count_copy(IK_COUNT_UPLOADS, IK_COUNT_UPLOADED_BYTES, size_);
  }
  copies_[index].valid = true;
  return address;
}

void Storage::note_write(const MemorySpace& space) {
  contents_ = Contents::written;
  for (Copy& copy : copies_) copy.valid = copy.space == &space;
}

void Storage::note_failed_write(MemorySpace& space) {
  const bool has_other_source =
      contents_ != Contents::written || std::ranges::count(copies_, true, &Copy::valid) > 1;
  // One launch may name an array twice.
  if (!is_valid_in(space)) return;
  if (space.is_host() || shared_in_ == &space || !has_other_source) return note_write(space);
  copies_[copy_in(space)].valid = false;
}

const MemorySpace* Storage::holder() {
  if (contents_ != Contents::written) return nullptr;
  if (shared_in_ != nullptr && is_valid_in(*shared_in_)) return shared_in_;
  for (const Copy& copy : copies_) {
    if (copy.valid && !copy.space->is_host() && copy.space->is_reachable()) return copy.space;
  }
  return &MemorySpace::host();
}

void Storage::count_copy(ik_counter copies, ik_counter bytes, std::uint64_t size) {
  for (Counters* counted : {&counters, &process_counters}) {
    counted->add(copies);
    counted->add(bytes, size);
  }
}

}  // namespace isokern::runtime

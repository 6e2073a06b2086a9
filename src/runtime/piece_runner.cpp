#include "runtime/piece_runner.hpp"

#include <algorithm>
#include <utility>

#include "platform/text.hpp"
#include "runtime/plain_copies.hpp"

namespace isokern::runtime {
namespace {

// Larger pieces would copy no faster.
constexpr std::uint64_t ample_buffer_bytes = 512 << 20;

// An array over the same memory, which the launch's own guards and other devices' locks do not cover.
ik_array unguarded(const CutArray& array, ik_range bytes) {
  const std::uint64_t size = bytes.last - bytes.first;
  return {
      size == 0 ? std::make_shared<Storage>(0) : std::make_shared<Storage>(array.memory + bytes.first, size),
      0, size};
}

}  // namespace

PieceRunner::PieceRunner(const SplitLaunch& launch, const ik_device& device, std::uint64_t device_bytes)
    : launch_(launch), device_(device), most_rows_(launch.grid.size[launch.grid.rank - 1]) {
  for (const CutArray& array : launch.arrays) {
    // Only then can it stay on a GPU for the next launch, without bringing more than itself.
    const bool may_stay = !is_host() && array.array.size == array.array.storage->size();
    whole_arrays_.push_back(!array.is_whole() ? ik_array()
                            : may_stay        ? array.array
                                              : unguarded(array, {0, array.array.size}));
  }
  if (is_host()) return;

  const std::uint64_t group = std::max(launch.grid.group[launch.grid.rank - 1], 1U);
  if (device_bytes != 0 && footprint(group, true) > device_bytes) {
    throw Failure(IK_ERROR_OUT_OF_MEMORY, format("the smallest pieces need $ bytes on $, and the limit is $",
                                                 footprint(group, true), device.name, device_bytes));
  }
  const std::uint64_t ample = std::min(ample_buffer_bytes, device.info.memory_bytes / 2);
  std::uint64_t fitting = 1;
  for (std::uint64_t too_many = most_rows_ / group + 1; too_many - fitting > 1;) {
    const std::uint64_t groups = fitting + (too_many - fitting) / 2;
    const bool fits = footprint(groups * group, false) <= ample &&
                      (device_bytes == 0 || footprint(groups * group, true) <= device_bytes);
    (fits ? fitting : too_many) = groups;
  }
  most_rows_ = fitting * group;
}

std::uint64_t PieceRunner::footprint(std::uint64_t rows, bool with_whole_arrays) const {
  std::uint64_t bytes = 0;
  for (const CutArray& array : launch_.arrays) {
    const std::uint64_t copies = !array.is_whole() ? stages_.size() : with_whole_arrays ? 1 : 0;
    bytes += copies * MemorySpace::capacity_for(array.most_bytes(rows));
  }
  return bytes;
}

void PieceRunner::prepare(Stage& stage) {
  stage.queue = {&device_.queues->create(), [](ik_queue* queue) {
                   ik_queue_synchronize(queue);
                   ik_queue_release(queue);
                 }};
  for (const CutArray& array : launch_.arrays) {
    const std::uint64_t size = array.is_whole() ? 0 : array.most_bytes(most_rows_);
    stage.buffers.push_back({std::make_shared<Storage>(size, Storage::Contents::unspecified), 0, size});
  }
}

// Each buffer is used in one queue only, which orders its copies and kernels.
ik_array PieceRunner::bring(Stage& stage, std::size_t index, ik_range held) {
  const CutArray& array = launch_.arrays[index];
  if (array.is_whole()) return whole_arrays_[index];
  if (is_host() || held.first == held.last) return unguarded(array, held);

  Storage& buffer = *stage.buffers[index].storage;
  const std::uint64_t address = buffer.make_valid(*device_.space, {}, true), size = held.last - held.first;
  buffer.pending_in(*device_.space).order(*stage.queue, true);  // after those of its last owner
  if (array.contents == Storage::Contents::written) {
    upload(*stage.queue, address, array.memory + held.first, size,
           {"a piece for kernel ", launch_.kernel.kernel->name});
    array.array.storage->count_copy(IK_COUNT_UPLOADS, IK_COUNT_UPLOADED_BYTES, size);
  } else if (array.contents == Storage::Contents::zeros) {
    Buffer cleared{address, size};
    device_.space->zero(cleared, size, stage.queue.get());
  }
  return {stage.buffers[index].storage, 0, size};
}

void PieceRunner::start(ik_range rows) {
  Stage& stage = stages_[turn_++ % stages_.size()];
  if (stage.queue == nullptr) prepare(stage);
  std::vector<ik_argument> arguments(launch_.arguments.begin(), launch_.arguments.end());
  std::vector<ik_window> windows(arguments.size());
  std::vector<ik_array> parts(launch_.arrays.size());
  std::unique_lock turn = launch_.threads.take();
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const CutArray& array = launch_.arrays[i];
    const ik_range held = array.held_by(rows);
    parts[i] = bring(stage, i, held);
    for (const std::size_t parameter : array.parameters) {
      arguments[parameter].array = &parts[i];
      windows[parameter] = {held.first, array.owned_by(rows)};
    }
  }
  if (!is_host()) turn.unlock();
  ik_grid queued = launch_.grid;
  queued.queue = stage.queue.get();
  launch_.kernel.launch(device_, queued, rows, arguments, windows, launch_.position);
  turn = {};
  stage.running = rows;
  collect(is_host() ? stage : stages_[turn_ % stages_.size()]);
}

void PieceRunner::finish() {
  for (Stage& stage : stages_) collect(stage);
}

void PieceRunner::collect(Stage& stage) {
  if (!stage.running) return;
  const ik_range rows = *std::exchange(stage.running, std::nullopt);
  rethrow(ik_queue_synchronize(stage.queue.get()));
  if (!is_host()) bring_back(stage, rows);
  finished_rows_ += rows.last - rows.first;
}

void PieceRunner::bring_back(Stage& stage, ik_range rows) {
  const std::unique_lock turn = launch_.threads.take();
  for (std::size_t i = 0; i < launch_.arrays.size(); ++i) {
    const CutArray& array = launch_.arrays[i];
    const auto [first, last] = array.owned_by(rows);
    if (!array.is_written || first == last) continue;
    const std::uint64_t address = stage.buffers[i].storage->make_valid(*device_.space, {});
    download(*stage.queue, array.memory + first, address + (first - array.held_by(rows).first), last - first,
             {"a piece of kernel ", launch_.kernel.kernel->name});
    array.array.storage->count_copy(IK_COUNT_DOWNLOADS, IK_COUNT_DOWNLOADED_BYTES, last - first);
  }
}

}  // namespace isokern::runtime

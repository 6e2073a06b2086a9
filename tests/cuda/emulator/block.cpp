#include "cuda/emulator/block.hpp"

#include <algorithm>
#include <utility>

#include "cuda/emulator/fault.hpp"

namespace fake_cuda {

Block::Block(const Launch& launch) : launch_(launch) {
  const Dim3& required = launch.entry->required_block;
  require(required[0] == 0 || required == launch.block, invalid_value, "the block differs from .reqntid");
  const std::size_t count = std::size_t{launch.block[0]} * launch.block[1] * launch.block[2];
  threads_.resize((count + warp_size - 1) / warp_size * warp_size);
}

std::byte* Block::shared_bytes_at(std::uint64_t address, std::uint64_t size) {
  const Entry& entry = *launch_.entry;
  if (address < dynamic_shared_base) return &shared_[entry.shared.offset_of(address, size)];
  const std::uint64_t offset = address - entry.dynamic_shared_address;
  require(offset < launch_.shared_bytes && size <= launch_.shared_bytes - offset, illegal_address,
          "an access is outside dynamic shared memory");
  return &shared_[entry.shared.size() + offset];
}

void Block::run(const Dim3& index) {
  shared_.assign(launch_.entry->shared.size() + launch_.shared_bytes, static_cast<std::byte>(junk & 0xff));
  start_threads(index);
  for (bool was_quiet = false; live_count_ != 0; was_quiet = !has_progressed_) {
    has_progressed_ = false;
    for (std::size_t first = 0; first < threads_.size(); first += warp_size) meet_in_warp(first);
    meet_at_barrier();
    give_turns(was_quiet);
    require(has_progressed_ || !was_quiet, launch_timeout,
            "deadlock: every thread of a block waits or spins for something that will not happen");
  }
}

void Block::start_threads(const Dim3& index) {
  std::size_t number = 0;
  for_each_index(launch_.block, [&](const Dim3& thread_index) {
    if (live_count_ == pool_.size()) pool_.emplace_back();
    Thread& thread = pool_[live_count_];
    thread.start(launch_, *this, index, thread_index);
    if (thread.resume() != Thread::State::finished) {
      threads_[number] = &thread;
      ++live_count_;
    }
    ++number;
  });
}

// Copying a thread is slow, so it is done only after a round in which nothing else happened.
void Block::give_turns(bool watch_for_spinning) {
  for (Thread*& thread : threads_) {
    if (thread == nullptr || thread->state() != Thread::State::paused) continue;
    if (watch_for_spinning && !has_progressed_) {
      const Thread before = *thread;
      thread->resume();
      if (*thread != before) note_progress();
    } else {
      thread->resume();
    }
    if (thread->state() != Thread::State::finished) continue;
    thread = nullptr;
    --live_count_;
    note_progress();
  }
}

// Lanes meet when all of a mask that have not exited wait at the same kind of operation, with that mask.
void Block::meet_in_warp(std::size_t first_thread) {
  const std::span lanes(&threads_[first_thread], warp_size);
  for (unsigned lane = 0; lane < warp_size; ++lane) {
    if (lanes[lane] == nullptr || lanes[lane]->state() != Thread::State::in_warp_operation) continue;
    const Meeting meeting = lanes[lane]->meeting();
    require((meeting.mask >> lane & 1) != 0, illegal_instruction, "a lane is not in its own mask");
    Warp warp{};
    bool complete = true;
    for (unsigned other = 0; other < warp_size && complete; ++other) {
      const Thread* member = warp[other] = (meeting.mask >> other & 1) != 0 ? lanes[other] : nullptr;
      complete = member == nullptr || (member->state() == Thread::State::in_warp_operation &&
                                       member->meeting().mask == meeting.mask &&
                                       member->current().run == lanes[lane]->current().run);
    }
    if (!complete) continue;
    for (unsigned other = 0; other < warp_size; ++other) {
      if (warp[other] != nullptr) warp[other]->release(meeting.combine(warp, other));
    }
    note_progress();
  }
}

void Block::meet_at_barrier() {
  const Thread* first = nullptr;
  std::uint32_t count = 0;
  for (const Thread* thread : threads_) {
    if (thread == nullptr) continue;
    if (thread->state() != Thread::State::at_barrier) return;
    if (first == nullptr) first = thread;
    // `bar` is `barrier.aligned`.
    require(&thread->current() == &first->current(), illegal_instruction,
            "the threads of a block wait at different barriers");
    count += static_cast<std::uint32_t>(thread->meeting().offered);
  }
  for (Thread* thread : threads_) {
    if (thread != nullptr) thread->release(count);
  }
  note_progress();
}

}  // namespace fake_cuda

#include "cuda/emulator/thread.hpp"

#include "cuda/emulator/block.hpp"
#include "cuda/emulator/fault.hpp"
#include "support/float_mode.hpp"

namespace fake_cuda {
namespace {

constexpr unsigned jumps_between_pauses = 1000;

}  // namespace

void run(const Launch& launch) {
  // A GPU knows nothing of the host's float mode, and leaves its flags alone.
  const SavedFloatMode saved;
  set_default_float_mode();
  launch.memory->begin_launch();
  Block block(launch);
  for_each_index(launch.grid, [&](const Dim3& block_index) { block.run(block_index); });
}

void Thread::start(const Launch& launch, Block& block, const Dim3& block_index, const Dim3& thread_index) {
  launch_ = &launch;
  block_ = &block;
  next_ = launch.entry->code.data();
  slots_ = launch.entry->initial_slots;
  locals_.assign(launch.entry->locals.size(), static_cast<std::byte>(junk & 0xff));
  for (Slot axis = 0; axis < 3; ++axis) {
    slots_[tid_slot + axis] = thread_index[axis];
    slots_[ntid_slot + axis] = launch.block[axis];
    slots_[ctaid_slot + axis] = block_index[axis];
    slots_[nctaid_slot + axis] = launch.grid[axis];
  }
}

Thread::State Thread::resume() {
  state_ = State::running;
  jumps_left_ = jumps_between_pauses;
  try {
    while (state_ == State::running) {
      const Instruction& instruction = *next_++;
      if (get<bool>(instruction.guard) != instruction.guard_is_negated) instruction.run(*this, instruction);
    }
  } catch (const Fault& fault) {
    throw Fault(fault.result(), "line " + std::to_string(next_[-1].line) + ": " + fault.what());
  }
  return state_;
}

void Thread::wait(State state, const Meeting& meeting) {
  state_ = state;
  meeting_ = meeting;
}

void Thread::release(std::uint32_t result) {
  if (meeting_.has_result) set(current().operands[0], result);
  state_ = State::paused;
}

void Thread::jump(std::int32_t target) {
  next_ = &launch_->entry->code[target];
  if (--jumps_left_ == 0) state_ = State::paused;
}

}  // namespace fake_cuda

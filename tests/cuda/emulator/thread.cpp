#include "cuda/emulator/thread.hpp"

#include <cfenv>
#include <list>

#include "cuda/emulator/fault.hpp"

namespace fake_cuda {
namespace {

constexpr unsigned jumps_between_pauses = 1000;

// A GPU knows nothing of the host's float mode, and leaves its flags alone.
class DefaultFloatMode {
 public:
  DefaultFloatMode() {
    std::fegetenv(&saved_);
    std::fesetenv(FE_DFL_ENV);
  }
  DefaultFloatMode(const DefaultFloatMode&) = delete;
  DefaultFloatMode& operator=(const DefaultFloatMode&) = delete;
  ~DefaultFloatMode() { std::fesetenv(&saved_); }

 private:
  std::fenv_t saved_{};
};

template <class Visit>
void for_each_index(const Dim3& size, Visit visit) {
  for (unsigned z = 0; z < size[2]; ++z) {
    for (unsigned y = 0; y < size[1]; ++y) {
      for (unsigned x = 0; x < size[0]; ++x) visit(Dim3{x, y, z});
    }
  }
}

// Most threads finish without pausing, and those all use `scratch`.
void run_block(const Launch& launch, const Dim3& block_index, Thread& scratch) {
  std::list<Thread> paused;
  for_each_index(launch.block, [&](const Dim3& thread_index) {
    scratch.start(launch, block_index, thread_index);
    if (scratch.resume() == Thread::State::paused) paused.push_back(scratch);
  });
  while (!paused.empty()) {
    for (auto thread = paused.begin(); thread != paused.end();)
      thread = thread->resume() == Thread::State::finished ? paused.erase(thread) : std::next(thread);
  }
}

}  // namespace

void run(const Launch& launch) {
  const DefaultFloatMode mode;
  launch.memory->begin_launch();
  Thread scratch;
  for_each_index(launch.grid, [&](const Dim3& block_index) { run_block(launch, block_index, scratch); });
}

void Thread::start(const Launch& launch, const Dim3& block_index, const Dim3& thread_index) {
  launch_ = &launch;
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

void Thread::jump(std::int32_t target) {
  next_ = &launch_->entry->code[target];
  if (--jumps_left_ == 0) state_ = State::paused;
}

}  // namespace fake_cuda

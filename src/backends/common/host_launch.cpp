#include "backends/common/host_launch.hpp"

#include <algorithm>
#include <atomic>

#include "backends/common/services.hpp"
#include "platform/failure.hpp"
#include "platform/memory.hpp"
#include "platform/processor.hpp"

namespace isokern::backends {
namespace {

// Enough that uneven work evens out.
constexpr std::uint64_t tasks_per_thread = 64;

// A block for one running task, so that scratch memory grows with the threads and not with the grid. A thread
// takes the block that it had last if it can, which needs no lock and is still in its cache.
class Scratch {
 public:
  explicit Scratch(std::uint64_t size) : block_(take()) {
    if (block_.size >= size) return;
    if (block_.memory != nullptr) platform::release_host(block_.memory, block_.size);
    block_.memory = platform::allocate_host(size).memory;
    block_.size = block_.memory != nullptr ? size : 0;
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() { block_.is_taken.store(false, std::memory_order_release); }

  // Null if there is no room.
  void* memory() const { return block_.memory; }

 private:
  struct alignas(128) Block {
    std::atomic<bool> is_taken{false};
    void* memory = nullptr;
    std::uint64_t size = 0;
  };

  static Block& take() {
    // More than the pool can have threads.
    static std::array<Block, 2048> blocks;
    thread_local std::size_t last = 0;
    while (blocks[last].is_taken.exchange(true, std::memory_order_acquire)) last = (last + 1) % blocks.size();
    return blocks[last];
  }

  Block& block_;
};

// The grid as a sequence of vectors, row after row.
struct Job {
  void run(std::uint64_t task, void* scratch) const {
    const auto [width, height, depth] = grid;
    std::uint64_t next = task * vectors_per_task;
    const std::uint64_t end = std::min(next + vectors_per_task, vector_count);
    std::uint64_t row = next / vectors_per_row, column = next % vectors_per_row;
    RowSpan span{{0, row % height, row / height},
                 grid,
                 0,
                 reinterpret_cast<std::uintptr_t>(scratch) + code.scratch_bytes,
                 launch.shared_bytes};
    while (next < end) {
      const std::uint64_t count = std::min(end - next, vectors_per_row - column);
      span.first[0] = column * code.grid_step;
      span.end = std::min((column + count) * code.grid_step, width);
      code.run(launch.parameters, &span, scratch, code.context);
      next += count;
      column = 0;
      if (++span.first[1] == height) span.first = {0, 0, span.first[2] + 1};
    }
    platform::finish_stores_past_cache();
  }

  const HostCode& code;
  const ik_backend_launch& launch;
  std::array<std::uint64_t, 3> grid;
  std::uint64_t vectors_per_row, vector_count, vectors_per_task;
  std::atomic<bool> out_of_memory{false};
};

void run_task(void* context, std::uint64_t task) {
  Job& job = *static_cast<Job*>(context);
  const std::uint64_t scratch_bytes = job.code.scratch_bytes + job.launch.shared_bytes;
  if (scratch_bytes == 0) return job.run(task, nullptr);
  const Scratch scratch(scratch_bytes);
  if (scratch.memory() != nullptr) return job.run(task, scratch.memory());
  job.out_of_memory = true;
}

}  // namespace

std::uint64_t items_worth_a_task(const ir::Function& kernel, unsigned slowdown) {
  // About five microseconds of vector operations.
  constexpr std::uint64_t task_cost = 250'000;
  std::uint64_t item_cost = 1;
  ir::for_each_instruction(kernel.body, [&](const ir::Instruction& instruction) {
    // A loop may run for any time at all.
    item_cost += instruction.op == ir::Op::loop
                     ? task_cost
                     : ir::describe(instruction.op).cost * (ir::is_access(instruction.op) ? 2 : 1);
  });
  return std::max<std::uint64_t>(task_cost / item_cost / slowdown, 1);
}

void launch_on_host(const HostCode& code, const ik_backend_launch& launch) {
  std::array<std::uint64_t, 3> grid{};
  std::uint64_t step_items = code.grid_step;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const std::uint64_t across = std::max(launch.group[axis], 1U);
    grid[axis] = launch.grid[axis] / across;
    step_items *= across;
  }
  const std::uint64_t per_row = (grid[0] + code.grid_step - 1) / code.grid_step;
  const std::uint64_t total = per_row * grid[1] * grid[2];
  const std::uint64_t per_task = std::max({total / (tasks_per_thread * services().thread_count()),
                                           code.task_items / step_items, std::uint64_t{1}});
  Job job{code, launch, grid, per_row, total, per_task};
  rethrow(services().parallel_for((total + per_task - 1) / per_task, run_task, &job));
  if (job.out_of_memory)
    throw Failure(IK_ERROR_OUT_OF_MEMORY, "the host has no memory for the kernel's local arrays");
}

}  // namespace isokern::backends

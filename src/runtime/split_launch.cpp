// ik_launch_split: a thread for each device runs the pieces that it is dealt.
#include <algorithm>
#include <chrono>
#include <thread>
#include <utility>

#include "runtime/kernel_api.hpp"
#include "runtime/piece_dealer.hpp"
#include "runtime/piece_runner.hpp"
#include "runtime/thread_pool.hpp"

namespace isokern::runtime {
namespace {

constexpr double items_for_a_thread = 256;

void serve_device(PieceRunner& runner, PieceDealer& dealer, std::size_t device, bool is_first_time) {
  using Clock = std::chrono::steady_clock;
  Clock::time_point start = Clock::now();
  std::uint64_t untimed_rows = 0;
  const auto note_speed = [&] {
    const std::chrono::duration<double> time = Clock::now() - start + std::chrono::nanoseconds(1);
    if (const std::uint64_t rows = runner.finished_rows() - untimed_rows; rows != 0)
      dealer.note_speed(device, static_cast<double>(rows) / time.count());
  };
  while (const std::optional<ik_range> rows = dealer.next(device, runner.most_rows(), runner.is_host())) {
    runner.start(*rows);
    if (std::exchange(is_first_time, false)) {
      // That piece's time is mostly the compiler's, but any speed ends the other devices' trials.
      runner.finish();
      note_speed();
      untimed_rows = runner.finished_rows();
      start = Clock::now();
    }
    note_speed();
  }
  runner.finish();
  note_speed();
}

void run_split(ik_split_kernel& kernel, std::span<ik_device* const> devices, std::span<PieceRunner> runners,
               const ik_grid& grid) {
  const std::uint32_t slowest = grid.rank - 1;
  double row_items = 1;
  for (std::uint32_t axis = 0; axis < slowest; ++axis) row_items *= static_cast<double>(grid.size[axis]);
  std::vector<double> speeds;
  {
    const std::lock_guard lock(kernel.speeds_mutex);
    for (const ik_device* device : devices) speeds.push_back(kernel.speeds[device] / row_items);
  }
  PieceDealer dealer(grid.size[slowest], std::max(grid.group[slowest], 1U),
                     thread_count() * items_for_a_thread / row_items, speeds);

  std::vector<std::exception_ptr> failures(devices.size());
  const auto guarded = [&](std::size_t device, const auto& work) {
    try {
      work();
    } catch (...) {
      failures[device] = std::current_exception();
      dealer.stop();
    }
  };
  const auto serve = [&](std::size_t device) {
    guarded(device, [&] { serve_device(runners[device], dealer, device, speeds[device] == 0); });
  };
  std::vector<std::thread> threads;
  for (std::size_t device = 1; device < devices.size(); ++device)
    guarded(device, [&] { threads.emplace_back(serve, device); });
  serve(0);
  for (std::thread& thread : threads) thread.join();
  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
  const std::lock_guard lock(kernel.speeds_mutex);
  for (std::size_t i = 0; i < devices.size(); ++i) kernel.speeds[devices[i]] = dealer.speeds()[i] * row_items;
}

}  // namespace
}  // namespace isokern::runtime

ik_status ik_launch_split(ik_split_kernel* kernel, const ik_split* split, const ik_grid* grid,
                          const ik_argument* arguments, const ik_cut* cuts, size_t argument_count,
                          const ik_position* position, uint64_t* shares) {
  using namespace isokern;
  using namespace isokern::runtime;
  return catching([&] {
    SplitLaunch launch{*not_null(kernel, "the kernel"), *not_null(grid, "the grid"), {}, {}, position};
    std::span<ik_device* const> devices;
    std::vector<PieceRunner> runners;
    try {
      if (not_null(split, "the split")->device_count == 0)
        throw Failure(IK_ERROR_ARGUMENT, "the list of devices is empty");
      if (grid->queue != nullptr) throw Failure(IK_ERROR_ARGUMENT, "a split launch takes no queue");
      devices = {not_null(split->devices, "the list of devices"), split->device_count};
      for (ik_device* device : devices) {
        if (std::ranges::count(devices, &working(device)) > 1)
          throw Failure(IK_ERROR_ARGUMENT, "the list of devices has " + device->name + " twice");
      }
      if (argument_count != 0) {
        launch.arguments = {not_null(arguments, "the list of arguments"), argument_count};
        not_null(cuts, "the list of cuts");
      }
      kernel->check(*grid, launch.arguments);
      if (shares != nullptr) std::fill_n(shares, devices.size(), 0);
      if (std::count(grid->size, grid->size + grid->rank, 0) != 0) return;
      launch.arrays = cut_arrays(*kernel, *grid, launch.arguments, {cuts, argument_count});
      for (const ik_device* device : devices) runners.emplace_back(launch, *device, split->device_bytes);
    } catch (const Failure& failure) {
      throw launch_failure(*kernel->kernel, nullptr, position, failure);
    }
    run_split(*kernel, devices, runners, *grid);
    for (std::size_t i = 0; shares != nullptr && i < runners.size(); ++i)
      shares[i] = runners[i].finished_rows();
  });
}

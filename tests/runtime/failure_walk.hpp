// Runs a program again and again, and fails a later call of something each time.
#pragma once

#include <functional>
#include <numeric>

#include "runtime/kernels.hpp"
#include "support/errors.hpp"

struct FailurePlan {
  std::function<void(std::uint64_t calls_before)> arm;
  std::function<std::uint64_t()> disarm;  // gives the calls that are still to go; 0 once it has failed
};

// A step may be repeated. Whether or not it fails, the host and the device must agree on each array.
inline bool walk_once(const FailurePlan& plan, std::uint64_t calls, bool uses_queues) {
  const Kernels kernels;
  Ints x = filled(300, 3), y = filled(300, 1), z(300), copy(0);
  std::optional<ik::Queue> queue;
  std::int64_t total = 0;
  std::vector<std::function<void()>> steps{
      [&] { kernels.fill.launch(200, 7, y); }, [&] { z = x * 2 + y; },    [&] { x.write()[0] = -4; },
      [&] { kernels.fill.launch(100, 5, y); }, [&] { copy = y.clone(); }, [&] { total = ik::sum(z - x); },
      [&] { static_cast<void>(copy.read()); }};
  if (uses_queues) {
    steps.insert(steps.begin(), {[&] { queue.emplace(); }, [&] { y.prefetch(*queue); },
                                 [&] { kernels.fill.launch_on(*queue, 50, 9, y); }});
  }
  for (std::size_t i = 0; i < steps.size(); ++i) {
    bool has_failed = true;
    try {
      if (calls != 0) plan.arm(calls);
      steps[i]();
      has_failed = false;
    } catch (const ik::Error& error) {
      plan.disarm();
      EXPECT_THAT(error.status(), testing::AnyOf(IK_ERROR_DEVICE, IK_ERROR_OUT_OF_MEMORY)) << error.what();
    } catch (const std::bad_alloc&) {
      plan.disarm();  // the headers' own
    }
    calls = plan.disarm();
    if (!has_failed) continue;
    EXPECT_EQ(calls, 0U) << "step " << i << " failed with no cause";
    for (const Ints* array : {&x, &y, &z}) {
      const std::vector<int> on_host = array->to_vector();
      EXPECT_EQ(ik::sum(*array), std::accumulate(on_host.begin(), on_host.end(), 0)) << "after step " << i;
    }
    steps[i]();
  }
  EXPECT_EQ(total, 300 * 3 + 200 * 7 + 100 + 7);
  EXPECT_EQ(ik::sum(copy), 100 * 5 + 100 * 7 + 100);
  return calls == 0;
}

// Gives how many calls there were to fail.
inline std::uint64_t walk(const FailurePlan& plan, bool uses_queues, std::uint64_t stride = 1) {
  std::uint64_t call = 1;
  for (; !testing::Test::HasFailure(); call += stride) {
    SCOPED_TRACE(testing::Message() << "failing call " << call);
    if (!walk_once(plan, call, uses_queues)) break;
  }
  return call;
}

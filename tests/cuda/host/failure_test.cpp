#include "cuda/host/fixture.hpp"
#include "runtime/failure_walk.hpp"

namespace {

using Failures = OnTheFakeDriver;
constexpr int out_of_memory = 2, illegal_address = 700, unknown_error = 999;

FailurePlan failing_with(int result) {
  return {[result](std::uint64_t calls) { FAKE_DRIVER(fake_cuda_fail_call)(calls, result, 0); },
          [] { return FAKE_DRIVER(fake_cuda_fail_call)(0, 0, 0); }};
}

TEST_F(Failures, EachCallInTurnGivesAnErrorAndLosesNothing) {
  if (ran_in_child()) return;
  ASSERT_EQ(ik::default_device().name(), "cuda:0");
  const auto held = [] {
    ik::trim_memory();
    return counts().allocated_bytes;
  };
  for (const bool uses_queues : {false, true}) {
    walk_once(failing_with(0), 0, uses_queues);
    const std::uint64_t before = held();
    for (const int result : {unknown_error, out_of_memory}) {
      // With an empty pool, each round allocates.
      const FailurePlan plan = failing_with(result);
      EXPECT_GT(
          walk({[&](std::uint64_t calls) { ik::trim_memory(), plan.arm(calls); }, plan.disarm}, uses_queues),
          20U);
    }
    EXPECT_EQ(held(), before);
  }
}

TEST_F(Failures, ALostDeviceTakesOnlyWhatItAloneHeld) {
  if (ran_in_child()) return;
  Ints input = filled(4, 3), output = filled(4, 1), fetched(4);
  add.launch(4, input, output);
  fill.launch(4, 8, fetched);
  EXPECT_EQ(fetched.read()[0], 8);

  FAKE_DRIVER(fake_cuda_fail_call)(1, illegal_address, 1);
  const auto is_lost =
      fails_with(IK_ERROR_DEVICE, "its only copy is on cuda:0, and is lost if that device has failed");
  EXPECT_THAT([&] { output.to_vector(); }, is_lost);
  EXPECT_THAT([&] { scale.launch(4, 2, input); }, fails_with(IK_ERROR_DEVICE, "illegal memory access"));
  ik::set_default_device("interp");
  EXPECT_THAT([&] { scale.launch(4, 2, output); }, is_lost);
  add.launch(4, input, fetched);
  EXPECT_THAT(fetched.to_vector(), Each(11));
  std::ranges::fill(output.overwrite(), 6);
  EXPECT_THAT(output.to_vector(), Each(6));
}

}  // namespace

// The pool of freed buffers, and running out.
#include "runtime/fixture.hpp"
#include "runtime/heap_counter.hpp"

namespace {

constexpr std::size_t mebibyte = 1 << 20;

class Memory : public WithKernels {
 protected:
  void SetUp() override { ik::trim_memory(); }
  void TearDown() override { ik_set_garbage_collector(nullptr); }
};

TEST_F(Memory, AReusedBufferIsZeroAgain) {
  // The host maps large buffers, which are zero only while they are new.
  for (const std::size_t length : {std::size_t{100}, mebibyte / 4}) {
    {
      Ints dirty = filled(length, 7);
      scale.launch(1, 2, dirty);
    }
    const Rise allocations(IK_COUNT_ALLOCATIONS);
    {
      Ints first_used_by_a_kernel(length);
      scale.launch(1, 2, first_used_by_a_kernel);
      EXPECT_TRUE(repeats(first_used_by_a_kernel, {0}));
      std::ranges::fill(first_used_by_a_kernel.write(), 7);
    }
    EXPECT_TRUE(repeats(Ints(length), {0}));
    EXPECT_EQ(allocations(), 0);
  }
}

TEST_F(Memory, ALoopOfTemporariesAllocatesOnce) {
  Ints total(1);
  fill.launch(1, 0, total);
  const Rise allocations(IK_COUNT_ALLOCATIONS);
  for (int i = 0; i < 100; ++i) {
    Ints temporary(10'000 + i);
    fill.launch(1, i, temporary);
    add.launch(1, temporary, total);
  }
  EXPECT_EQ(allocations(), 1);
  EXPECT_EQ(total.read()[0], 4950);
}

TEST_F(Memory, AnArrayTakesNoneUntilItIsUsed) {
  const Rise allocations(IK_COUNT_ALLOCATIONS);
  Ints y(mebibyte);
  EXPECT_EQ(allocations(), 0);
  fill.launch(1, 1, y);
  EXPECT_EQ(allocations(), 1);
}

TEST_F(Memory, TrimmingEmptiesThePool) {
  fill.launch(1, 1, Ints(1000));
  ik::trim_memory();
  const Rise allocations(IK_COUNT_ALLOCATIONS);
  fill.launch(1, 1, Ints(1000));
  EXPECT_EQ(allocations(), 1);
}

TEST_F(Memory, ThePoolIsBounded) {
  EXPECT_EQ(run_guest("growing_arrays"), printed("memory stayed within the bound\n"));
}

TEST_F(Memory, ALaunchAllocatesNothing) {
  if (is_windows) GTEST_SKIP() << "a program cannot count a DLL's allocations";
  const Ints x = filled(200'000, 1);
  Ints y(x.size());
  const auto allocations_of_launches = [&] {
    const std::uint64_t before = heap_allocations();
    for (int i = 0; i < 10; ++i) {
      add.launch(i % 2 == 0 ? x.size() : 3, x, y);
      scale.launch(3, 1, y);
    }
    const std::uint64_t after = heap_allocations();
    ik::default_device().synchronize();
    return after - before;
  };
  EXPECT_GT(allocations_of_launches(), 0) << "compiling allocates, so the counter must have seen it";
  allocations_of_launches();
  EXPECT_EQ(allocations_of_launches(), 0);
}

TEST_F(Memory, StaysFlatOverAMillionLaunches) {
  if (!can_fail_allocations) GTEST_SKIP() << "a sanitizer or Wine would take too long over them";
  const ik::Device device = ik::default_device();
  if (device.backend() == "opencl" || (device.is_gpu() && wide_launch() < mebibyte))
    GTEST_SKIP() << "PoCL or an emulated GPU would take too long over them";
  EXPECT_EQ(run_guest("many_launches"), printed("1010000, 0 allocations, flat\n"));
}

TEST_F(Memory, RunningOutIsAnErrorThatLeavesAllElseWorking) {
  Ints y{1, 2};
  scale.launch(2, 2, y);
  Ints vast(std::int64_t{1} << 58);
  const std::string place =
      ik::default_device().memory_bytes() != 0 ? ik::default_device().name() : "the host";
  EXPECT_THAT([&] { add.launch(2, vast, y); },
              fails_with(IK_ERROR_OUT_OF_MEMORY,
                         place + " is out of memory: an array needs 1152921504606846976 bytes"));
  EXPECT_THAT([&] { vast.read(); }, fails_with(IK_ERROR_OUT_OF_MEMORY, "the host is out of memory"));
  scale.launch(2, 2, y);
  EXPECT_THAT(y.to_vector(), ElementsAre(4, 8));
}

TEST_F(Memory, GarbageIsCollectedOnlyWhenItRunsOut) {
  static int collections;
  collections = 0;
  ik_set_garbage_collector([] { ++collections; });
  fill.launch(1, 1, Ints(1000));
  EXPECT_EQ(collections, 0);
  EXPECT_THAT([&] { fill.launch(1, 1, Ints(std::int64_t{1} << 58)); },
              fails_with(IK_ERROR_OUT_OF_MEMORY, "out of memory"));
  EXPECT_EQ(collections, 1);
}

}  // namespace

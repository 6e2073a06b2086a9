#include "runtime/fixture.hpp"

namespace {

using Wrapping = WithKernels;

TEST_F(Wrapping, AGuardBringsTheCallersMemoryUpToDate) {
  std::vector<int> mine{1, 2, 3};
  Ints y = Ints::wrap(mine);
  scale.launch(3, 2, y);
  const auto host = y.read();
  EXPECT_EQ(host.data(), mine.data());
  EXPECT_THAT(mine, ElementsAre(2, 4, 6));
}

TEST_F(Wrapping, SoDoesTheEndOfTheArrayAndItsSlices) {
  std::vector<int> mine{1, 2, 3};
  const Rise downloads(IK_COUNT_DOWNLOADS);
  {
    Ints tail = Ints::wrap(mine).slice(1, 3);
    scale.launch(2, 2, tail);
    scale.launch(2, 5, tail);
  }
  EXPECT_THAT(mine, ElementsAre(1, 20, 30));
  EXPECT_EQ(downloads(), on_a_gpu(1));
}

TEST_F(Wrapping, AnInputIsNotWrittenBack) {
  std::vector<int> mine{1, 2};
  Ints y(2);
  const Rise downloads(IK_COUNT_DOWNLOADS);
  add.launch(2, Ints::wrap(mine), y);
  EXPECT_EQ(downloads(), 0);
  // The memory is the caller's again, though the launch may be pending.
  mine = {7, 7};
  EXPECT_THAT(y.to_vector(), ElementsAre(1, 2));
}

TEST_F(Wrapping, WritesUnderAGuardReachTheDevice) {
  std::vector<int> mine{1, 2};
  Ints y = Ints::wrap(mine);
  scale.launch(2, 2, y);
  {
    const auto guard = y.write();
    mine[0] += 100;
  }
  scale.launch(2, 2, y);
  EXPECT_THAT(y.to_vector(), ElementsAre(204, 8));
}

TEST_F(Wrapping, NeedsNoMoreAlignmentThanTheElements) {
  std::vector<int> mine(wide_launch() + 2, 1);
  const std::span inner = std::span(mine).subspan(1, wide_launch());
  scale.launch(inner.size(), 3, Ints::wrap(inner));
  EXPECT_EQ(mine.front(), 1);
  EXPECT_EQ(mine.back(), 1);
  EXPECT_EQ(std::ranges::count(inner, 3), inner.size());
}

TEST_F(Wrapping, TheCallersMemoryNeverEntersThePool) {
  std::vector<int> mine(64, 1);
  Ints::wrap(mine).read();
  const Ints same_size = filled(64, 2);
  EXPECT_THAT(mine, Each(1));
}

TEST_F(Wrapping, TheSameMemoryTwiceIsRefusedIfItIsWritten) {
  std::vector<int> mine{1, 2, 3};
  Ints front = Ints::wrap(std::span(mine).first(2)), back = Ints::wrap(std::span(mine).last(2));
  EXPECT_THAT([&] { add.launch(2, front, back); },
              fails_with(IK_ERROR_ARGUMENT, "array argument 1 and array argument 2 wrap the same memory"));
}

TEST_F(Wrapping, NeighbouringMemoryIsNotTheSame) {
  std::vector<int> mine{1, 2, 30, 40};
  add.launch(2, Ints::wrap(std::span(mine).first(2)), Ints::wrap(std::span(mine).last(2)));
  EXPECT_THAT(mine, ElementsAre(1, 2, 31, 42));
}

TEST_F(Wrapping, TheShapeMustFit) {
  std::vector<int> mine(5);
  EXPECT_THAT(([&] { ik::Array<int, 2>::wrap(mine, {2, 3}); }),
              fails_with(IK_ERROR_ARGUMENT, "the shape has 6 elements, but the data has 5"));
}

}  // namespace

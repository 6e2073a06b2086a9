// Data travels only when the other side has newer contents.
#include "runtime/fixture.hpp"

namespace {

using Copies = WithKernels;

auto copied(std::uint64_t uploads, std::uint64_t downloads) {
  return testing::AllOf(testing::Field("uploads", &ik::CopyCounts::uploads, on_a_gpu(uploads)),
                        testing::Field("downloads", &ik::CopyCounts::downloads, on_a_gpu(downloads)));
}

TEST_F(Copies, AHundredLaunchesNeedTwoUploadsAndOneDownload) {
  const ik::CopyCounts before = ik::copy_counts();
  const Ints x = filled(10, 2);
  Ints y = filled(10, 1);
  for (int i = 0; i < 100; ++i) add.launch(10, x, y);
  EXPECT_THAT(y.to_vector(), Each(201));
  EXPECT_THAT(y.to_vector(), Each(201));
  EXPECT_THAT(x.to_vector(), Each(2));

  EXPECT_THAT(x.copy_counts(), copied(1, 0));
  EXPECT_THAT(y.copy_counts(), copied(1, 1));
  EXPECT_EQ(y.copy_counts().uploaded_bytes, on_a_gpu(40));
  EXPECT_EQ(y.copy_counts().downloaded_bytes, on_a_gpu(40));
  const ik::CopyCounts after = ik::copy_counts();
  EXPECT_EQ(after.uploads - before.uploads, on_a_gpu(2));
  EXPECT_EQ(after.downloads - before.downloads, on_a_gpu(1));
  EXPECT_EQ(after.uploaded_bytes - before.uploaded_bytes, on_a_gpu(80));
  EXPECT_EQ(after.downloaded_bytes - before.downloaded_bytes, on_a_gpu(40));
}

TEST_F(Copies, ZerosNeverTravel) {
  const Ints zeros(4);
  Ints y(4);
  EXPECT_THAT(y.to_vector(), Each(0));
  add.launch(4, zeros, y);
  EXPECT_THAT(zeros.to_vector(), Each(0));
  EXPECT_THAT(zeros.copy_counts(), copied(0, 0));
  EXPECT_THAT(y.copy_counts(), copied(0, 0));
}

TEST_F(Copies, AnArrayThatTheKernelNeverTouchesStaysWhereItIs) {
  const ik::Kernel measure = [](View<int> measured, View<int> y) {
    [[maybe_unused]] const auto dead_load = measured[0];
    y[0] = measured.size();
  };
  Ints measured{1, 2, 3}, y(1);
  measure.launch(1, measured, y);
  EXPECT_THAT(y.to_vector(), ElementsAre(3));
  EXPECT_THAT(measured.to_vector(), ElementsAre(1, 2, 3));
  EXPECT_THAT(measured.copy_counts(), copied(0, 0));
}

TEST_F(Copies, AWritableViewThatIsOnlyReadNeedsNoDownload) {
  const ik::Kernel copy = [](View<int> x, View<int> y) { y[ik::index()] = x[ik::index()]; };
  Ints x{1, 2}, y(2);
  copy.launch(2, x, y);
  EXPECT_EQ(x.to_vector(), y.to_vector());
  EXPECT_THAT(x.copy_counts(), copied(1, 0));
}

TEST_F(Copies, ReadingLeavesTheDevicesCopyValid) {
  Ints y{1};
  scale.launch(1, 2, y);
  EXPECT_EQ(y.read()[0], 2);
  scale.launch(1, 2, y);
  EXPECT_THAT(y.copy_counts(), copied(1, 1));
}

TEST_F(Copies, WritingFetchesOnceAndSendsOnce) {
  Ints y(2);
  fill.launch(2, 1, y);
  y.write()[0] = 5;
  y.write()[1] += 5;
  scale.launch(2, 2, y);
  EXPECT_THAT(y.copy_counts(), copied(1, 1));
  EXPECT_THAT(y.to_vector(), ElementsAre(10, 12));
}

TEST_F(Copies, OverwritingFetchesNothing) {
  Ints y(2);
  fill.launch(2, 1, y);
  std::ranges::fill(y.overwrite(), 7);
  scale.launch(2, 2, y);
  EXPECT_THAT(y.copy_counts(), copied(1, 0));
  EXPECT_THAT(y.to_vector(), ElementsAre(14, 14));
}

TEST_F(Copies, OverwritingASliceKeepsTheRest) {
  Ints y(3), untouched(3);
  fill.launch(3, 1, y);
  y.slice(1, 2).overwrite()[0] = 7;
  untouched.slice(1, 2).overwrite()[0] = 7;
  EXPECT_THAT(y.to_vector(), ElementsAre(1, 7, 1));
  EXPECT_THAT(untouched.to_vector(), ElementsAre(0, 7, 0));
}

TEST_F(Copies, SlicesCountWithTheirArray) {
  Ints y{1, 2, 3, 4};
  Ints front = y.slice(0, 2);
  add.launch(2, front, y.slice(2, 4));
  scale.launch(2, 2, front);
  EXPECT_THAT(y.to_vector(), ElementsAre(2, 4, 4, 6));
  EXPECT_THAT(front.copy_counts(), copied(1, 1));
}

TEST_F(Copies, AnEmptyLaunchMovesNothing) {
  Ints y{1};
  scale.launch(0, 2, y);
  EXPECT_THAT(y.copy_counts(), copied(0, 0));
}

TEST_F(Copies, CpuAndInterpShareTheHostsMemory) {
  Ints y{1};
  scale.launch_on(ik::Device("cpu"), 1, 2, y);
  scale.launch_on(ik::Device("interp"), 1, 3, y);
  EXPECT_EQ(y.read()[0], 6);
  EXPECT_THAT(y.copy_counts(), copied(0, 0));
}

}  // namespace

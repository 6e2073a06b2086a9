// Sizes past 32 bits of bytes and of items, and past CUDA's limits on a grid.
#include "checks/checks.hpp"
#include "support/each.hpp"

namespace {

bool is_slow() { return !ik::default_device().is_gpu() && ik::default_device().backend() != "cpu"; }

TEST(Huge, AnArrayOfMoreThanTwoGibibytes) {
  const ik::Kernel number = [](View<std::uint8_t> a) { a[ik::index()] += ik::index() % 251; };
  const ik::Kernel copy_last = [](View<const std::uint8_t> a, View<int> out) { out[0] = a[a.size() - 1]; };
  ik::Array<std::uint8_t> a((std::size_t{1} << 31) + 9);
  number.launch(a.size(), a);

  ik::Array<int> last(2);
  copy_last.launch(1, a, last);
  copy_last.launch(1, a.slice(a.size() - 3, a.size()), last.slice(1, 2));
  EXPECT_THAT(last.to_vector(), testing::ElementsAre(195, 195));

  const auto host = a.read();
  constexpr std::size_t period = 251;
  for (std::size_t i = 0; i < period; ++i) ASSERT_EQ(host[i], i);
  EXPECT_TRUE(std::equal(host.begin() + period, host.end(), host.begin())) << "the pattern does not repeat";
}

TEST(Huge, LongThinGrids) {
  const ik::Kernel count = [](View<int, 2> runs) {
    const auto [row, column] = ik::index<2>();
    runs(row, column) += 1;
  };
  for (const ik::Shape<2>& shape : {ik::Shape<2>{3, 70'000}, {70'000, 3}, {17'000'000, 1}}) {
    ik::Array<int, 2> runs(shape);
    count.launch(shape, runs);
    EXPECT_TRUE(repeats(runs.reshape<1>(runs.size()), {1})) << shape[0] << " x " << shape[1];
  }
}

TEST(Huge, AGridOfMoreThanFourBillionItems) {
  if (is_slow() && ik::default_device().backend() == "opencl")
    GTEST_SKIP() << "this device would take minutes";
  constexpr std::int64_t items = (std::int64_t{1} << 32) + 5;
  const ik::Kernel note_the_last = [](View<std::int64_t> out) {
    const auto from_end = ik::grid_size() - 1 - ik::index();
    ik::when(from_end < out.size(), [&] { out[from_end] += ik::index(); });
  };
  ik::Array<std::int64_t> out(2);
  note_the_last.launch(items, out);
  EXPECT_THAT(out.to_vector(), testing::ElementsAre(items - 1, items - 2));
}

TEST(Huge, AFaultPastFourBillionItems) {
  if (is_slow()) GTEST_SKIP() << "this device would take minutes";
  constexpr std::int64_t items = (std::int64_t{1} << 32) + 5000;
  const ik::Kernel kernel = [] {
    ik::when(ik::index() > items - 4000,
             [] { checks::fault(IK_ERROR_INDEX, "had %d left", items - ik::index()); });
  };
  EXPECT_THAT([&] { kernel.launch(items); },
              fails_with(IK_ERROR_INDEX, "had 3999 left (work item 4294968297 of"));
}

TEST(Huge, ASumOfTwentyMillionOnes) { EXPECT_EQ(ik::sum(ik::Array<float>(20'000'000) + 1), 20'000'000); }

TEST(Huge, AlgorithmsOnMoreThanTwoBillionElements) {
  if (is_slow()) GTEST_SKIP() << "this device would take minutes";
  constexpr std::int64_t length = (std::int64_t{1} << 31) + 9;
  ik::Array<std::uint8_t> ones(length);
  ones += 1;
  ik::scatter(ones, ik::Array<std::int64_t>{length - 2}, 0);
  EXPECT_EQ(ik::sum(ones), length - 1);
  EXPECT_EQ(ik::argmin(ones), length - 2);
  EXPECT_EQ(ik::inclusive_scan(ones).read()[length - 1], 8);
  EXPECT_THAT(ik::sort(ones).slice(0, 2).to_vector(), testing::ElementsAre(0, 1));
  EXPECT_THAT(ik::compact(ik::iota(length), ones == 0).to_vector(), testing::ElementsAre(length - 2));
  EXPECT_THAT(ik::histogram(ones, 2, 0, 2).to_vector(), testing::ElementsAre(1, length - 1));
}

}  // namespace

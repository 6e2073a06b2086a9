// An expression keeps the contents that its arrays had when it was made.
#include <thread>

#include "algorithms/data.hpp"

namespace {

TEST(Snapshots, SurviveEveryKindOfWrite) {
  const ik::Kernel clear = [](View<int> y) { y[ik::index()] = 0; };
  const std::vector<std::function<void(Ints&)>> writes{
      [](Ints& x) { x.write()[0] = 0; },
      [](Ints& x) { x.overwrite()[0] = 0; },
      [&](Ints& x) { clear.launch(1, x.slice(0, 1)); },
      [](Ints& x) { x -= x; },
      [](Ints& x) { ik::scatter(x, Ints{0}, 0); },
      [](Ints& x) { ik::fill_random(x, ik::UniformInteger<int>{0, 1}, {}); },
      [](Ints& x) { x = Ints{0}; }};
  for (const bool on_device : {false, true}) {
    for (const auto& write : writes) {
      Ints x{1, 2, 3};
      if (on_device) x += 0;
      const auto doubled = x * 2;
      write(x);
      EXPECT_EQ(x.read()[0], 0);
      EXPECT_THAT(doubled.to_vector(), ElementsAre(2, 4, 6));
    }
  }
}

TEST(Snapshots, OfZerosAndOfBytesStayOnTheirSide) {
  ik::Array<std::uint8_t> bytes(4);
  const auto zeros = bytes + 0;
  bytes += ik::iota(4);
  const auto odd_part = bytes.slice(1, 4) + 0;
  bytes += ik::iota(4);
  EXPECT_EQ(bytes.copy_counts().downloads, 0U);
  EXPECT_THAT(zeros.to_vector(), ElementsAre(0, 0, 0, 0));
  EXPECT_THAT(odd_part.to_vector(), ElementsAre(1, 2, 3));
}

TEST(Snapshots, OutliveWrappedMemory) {
  std::vector<int> mine{1, 2};
  const auto later = [&] {
    auto wrapped = Ints::wrap(mine);
    wrapped += 1;
    return wrapped * 2;
  }();
  EXPECT_THAT(mine, ElementsAre(2, 3));
  mine = std::vector<int>(9);
  EXPECT_THAT(later.to_vector(), ElementsAre(4, 6));
}

TEST(Snapshots, AreRefusedUnderAWriteGuard) {
  Ints x{1};
  const auto guard = x.write();
  EXPECT_THAT([&] { x + 1; }, fails_with(IK_ERROR_ARRAY_IN_USE, "write() guard"));
}

TEST(Updates, ReadEverythingBeforeTheyWrite) {
  const auto n = static_cast<int>(wide_launch());
  std::vector<int> expected(n);
  Ints x = ik::iota(n);
  x.slice(1, n) = x.slice(0, n - 1) + 0;
  std::iota(expected.begin() + 1, expected.end(), 0);
  EXPECT_TRUE(holds(x, expected));
  x = ik::gather(x, n - 1 - ik::iota(n));
  std::ranges::reverse(expected);
  EXPECT_TRUE(holds(x, expected));
  x -= x.slice(0, 1);
  for (int& number : expected) number -= n - 2;
  EXPECT_TRUE(holds(x, expected));

  Ints a{1, 2}, b{3, 4};
  ik::assign(std::tie(a, b), std::tuple{b + 0, a + b});
  EXPECT_THAT(a.to_vector(), ElementsAre(3, 4));
  EXPECT_THAT(b.to_vector(), ElementsAre(4, 6));
}

TEST(Threads, ShareAnArrayAndAnExpression) {
  const Ints x{1, 2, 3};
  const auto squares = x * x;
  std::vector<std::jthread> threads;
  threads.reserve(4);
  for (int k = 0; k < 4; ++k) {
    threads.emplace_back([&, k] {
      Ints own(3);
      for (int round = 0; round < 20; ++round) own += squares + x * k;
      EXPECT_EQ(ik::sum(own), 20 * (14 + 6 * k));
    });
  }
}

}  // namespace

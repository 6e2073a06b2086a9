#include "groups/each_item.hpp"

namespace {

TEST(Barriers, OrderATreeReduction) {
  const auto sum = [](auto item) {
    const auto slots = ik::shared<int, 1024>();
    const auto size = ik::cast<int>(ik::group_size());
    slots[item] = item;
    Value<int> stride = 512;
    ik::loop_while([&] { return stride > 0; },
                   [&] {
                     ik::barrier();
                     ik::when(item < stride && item + stride < size,
                              [&] { slots[item] += slots[item + stride]; });
                     stride /= 2;
                   });
    ik::barrier();
    return slots[0];
  };
  for (const int size :
       {1, 7, 64, 100,
        static_cast<int>(std::min<std::size_t>(ik::default_device().most_group_items(), 1024))}) {
    EXPECT_TRUE(gives(size, sum, always(size * (size - 1) / 2)));
  }
}

TEST(Barriers, UnderAGroupWideConditionInNestedLoops) {
  for (const Given given : constant_and_loaded) {
    SCOPED_TRACE(given.is_loaded);
    const auto count = [&](auto item) {
      const auto counter = ik::shared<int, 1>();
      ik::when(item == 0, [&] { counter[0] = 0; });
      for (auto i : ik::range(given(2))) {
        for (auto j : ik::range(given(3))) {
          ik::barrier();
          const auto seen = counter[0];
          ik::when(seen < given(100), [&] {
            ik::barrier();
            ik::when(item == 11 * (3 * i + j), [&] { counter[0] = seen + 1; });
          });
        }
      }
      ik::barrier();
      return counter[0];
    };
    EXPECT_TRUE(gives(64, count, always(6)));
  }
}

TEST(Barriers, CountItemsThatReturnedAsArrived) {
  for (const Given given : constant_and_loaded) {
    SCOPED_TRACE(given.is_loaded);
    const auto sum = [&](auto item) {
      const auto slots = ik::shared<int, 64>();
      slots[item] = 0;
      ik::barrier();
      ik::return_if(item >= given(50));
      slots[item] = item;
      ik::barrier();
      Value<int> total = 0;
      for (auto k : ik::range(given(64))) total += slots[k];
      return total;
    };
    EXPECT_TRUE(gives(64, sum, [](int item) { return item < 50 ? 1225 : 0; }));
  }
}

TEST(Barriers, FollowALoopThatItemsLeaveAtDifferentTimes) {
  const auto neighbour = [](auto item) {
    const auto slots = ik::shared<int, 70>();
    ik::LocalArray<Value<int>, 4> kept;
    Value<int> steps = 0;
    ik::loop_while([&] { return steps * steps < item; }, [&] { kept[++steps % 4] += 1; });
    slots[item] = steps;
    ik::barrier();
    return 10 * slots[69 - item] + kept[item % 2 * 3];
  };
  const auto root = [](int n) { return static_cast<int>(std::ceil(std::sqrt(n))); };
  EXPECT_TRUE(
      gives(70, neighbour, [&](int item) { return 10 * root(69 - item) + (root(item) + item % 2) / 4; }));
}

TEST(Barriers, InALoopCarryValuesThatTradePlaces) {
  const auto rotate = [](auto item) {
    const auto slots = ik::shared<double, 40>();
    Value<double> a = item, b = -1;
    for ([[maybe_unused]] auto round : ik::range(3)) {
      slots[item] = a;
      ik::barrier();
      a = slots[(item + 1) % 40];
      ik::barrier();
      std::swap(a, b);
    }
    return 100 * b + a;
  };
  EXPECT_TRUE(gives(40, rotate, [](int item) { return 100 * ((item + 2) % 40) - 1; }));
}

TEST(Barriers, CountAndVote) {
  const auto vote = [](auto item) {
    const auto thirds = ik::barrier_count(item % 3 == 0);
    const auto any = ik::barrier_any(item == 99), none = ik::barrier_any(item > 99);
    ik::return_if(item < 10);
    const auto all = ik::barrier_all(item >= 10), not_all = ik::barrier_all(item != 50);
    return 100'000 * thirds + 100 * ik::barrier_count(true) + 8 * any + 4 * none + 2 * all + not_all;
  };
  EXPECT_TRUE(gives(100, vote, [](int item) { return item < 10 ? 0 : 3'409'010; }));
}

TEST(Barriers, SteerALoopUntilEveryItemIsDone) {
  const auto rounds = [](auto item) {
    Value<int> left = item, count = 0;
    ik::loop_while([&] { return ik::barrier_any(left > 0); },
                   [&] {
                     left /= 2;
                     ++count;
                   });
    return count;
  };
  EXPECT_TRUE(gives(48, rounds, always(6)));
}

TEST(Barriers, LeaveEachItemTheCountOfItsOwnLoop) {
  const ik::Kernel sum_counts = [](View<const int> zeros, View<int> sums) {
    const auto slots = ik::shared<int, 32>();
    const auto item = ik::cast<int>(ik::local_index());
    Value<int> count = 0, distance = 16;
    ik::loop_while([&] { return zeros[count] + count * count < item; }, [&] { ++count; });
    ik::loop_while([&] { return distance != 0; },
                   [&] {
                     slots[item] = count;
                     ik::barrier();
                     count += slots[item ^ distance];
                     ik::barrier();
                     distance /= 2;
                   });
    sums[item] = count;
  };
  ik::Array<int> zeros(32), sums(32);
  sum_counts.launch(ik::groups(1, 32), zeros, sums);
  // The square roots of 0 to 31, rounded up.
  EXPECT_TRUE(repeats(sums, {1 * 1 + 3 * 2 + 5 * 3 + 7 * 4 + 9 * 5 + 6 * 6}));
}

TEST(Barriers, SeparateTheTilesOfAMatrixProduct) {
  const ik::Kernel multiply = [](View<const float, 2> a, View<const float, 2> b, View<float, 2> c) {
    const auto left = ik::shared<float, 16, 16>(), right = ik::shared<float, 16, 16>();
    const auto [row, column] = ik::index<2>();
    const auto [y, x] = ik::local_index<2>();
    Value<float> sum = 0;
    for (auto start : ik::range(0, a.extent(1), 16)) {
      left(y, x) = a(row, start + x);
      right(y, x) = b(start + y, column);
      ik::barrier();
      for (auto k : ik::range(16)) sum += left(y, k) * right(k, x);
      ik::barrier();
    }
    c(row, column) = sum;
  };
  const auto a = repeated<float>({0.1F, -3, 7.7F, 2, 1e-3F}, 1536).reshape<2>({32, 48});
  const auto b = repeated<float>({5, 0.3F, -1, 9, 2, 4.1F, 8}, 768).reshape<2>({48, 16});
  ik::Array<float, 2> c({32, 16});
  multiply.launch(ik::Grid(c.shape()).in_groups_of({16, 16}), a, b, c);

  const auto left = a.read(), right = b.read(), product = c.read();
  for (std::size_t i = 0; i < product.size(); ++i) {
    float sum = 0;
    for (std::size_t k = 0; k < 48; ++k) sum += left(i / 16, k) * right(k, i % 16);
    ASSERT_EQ(product[i], sum) << i;
  }
}

}  // namespace

// Sharded arrays give what ordinary ones do, whatever the team.
#include <numeric>
#include <random>

#include "scaling/teams.hpp"

namespace {

using Int = ik::Value<std::int64_t>;

class Shards : public testing::Test {
 protected:
  // Some members get no rows, and some very few.
  ik::Team shuffled_team() {
    std::vector<double> weights(team.size());
    for (double& weight : weights) weight = std::array{0.0, 0.01, 0.3, 1.0, 1.7}[random() % 5];
    weights[random() % weights.size()] += 1;
    return team.weighted(weights);
  }

  template <class T, std::size_t Rank>
  void expect_equal(const ik::ShardedArray<T, Rank>& sharded, const ik::Array<T, Rank>& whole) {
    EXPECT_TRUE(sharded.gather().to_vector() == (team.rank() == 0 ? whole.to_vector() : std::vector<T>()));
  }

  ik::Team team = team_under_test();
  std::mt19937 random{7};
};

TEST_F(Shards, SumsHaveTheBitsOfTheWholeArrays) {
  for (const int length : {0, 1, 2, 255, 257, 700, 1500, 8191, 8192, 8193, 20011, 3 * 8192}) {
    const float expected = ik::sum(ik::map(uneven, ik::iota(length)));
    for (int round = 0; round < 3; ++round)
      EXPECT_EQ(ik::sum(ik::map(uneven, ik::iota(shuffled_team(), length))), expected) << length;
  }
}

TEST_F(Shards, OtherReductionsHaveThemToo) {
  const ik::Array<float, 2> whole = ik::map(uneven, ik::iota<2>({37, 301}));
  const ik::ShardedArray x(ik::map(uneven, ik::iota<2>(shuffled_team(), {37, 301})), {.halo = 1});
  EXPECT_EQ(ik::mean(x), ik::mean(whole));
  EXPECT_EQ(ik::variance(x), ik::variance(whole));
  EXPECT_EQ(ik::minimum(x), ik::minimum(whole));
  EXPECT_EQ(ik::maximum(x), ik::maximum(whole));
  // Neither associative nor commutative, so only the very same tree gives the same result.
  const auto mix = [](Int a, Int b) { return a * 31 + (b ^ (b >> 9)); };
  EXPECT_EQ(ik::reduce(ik::iota(shuffled_team(), 9999), 5, mix), ik::reduce(ik::iota(9999), 5, mix));
  const auto is_positive = [](ik::Value<float> v) { return v > 0; };
  EXPECT_EQ(ik::sum(ik::map(is_positive, x)), ik::sum(whole > 0));
}

TEST_F(Shards, MayBeMoreThanTheElements) {
  ik::ShardedArray<int> one(team, 1), none(team, 0);
  const ik::SplitKernel set = [](ik::View<int> x) { x[ik::index()] = 41; };
  set.launch_on(team, 1, one);
  set.launch_on(team, 0, none);
  EXPECT_EQ(ik::reduce(one, 1, std::plus<>()), 42);
  EXPECT_EQ(ik::reduce(none, 9, std::plus<>()), 9);
  EXPECT_EQ(ik::sum(none), 0);
  EXPECT_THAT([&] { ik::minimum(none); }, fails_with(IK_ERROR_ARGUMENT, "no result for no elements"));
  expect_equal(one, ik::Array<int>{41});
}

TEST_F(Shards, RandomNumbersFollowTheWholeIndex) {
  ik::ShardedArray<float, 2> x(shuffled_team(), {23, 7});
  const ik::Draws draws{.seed = 4, .stream = 1, .first = 3};
  ik::fill_random(x, ik::Normal<float>(), draws);
  expect_equal(x, ik::random_array<2>({23, 7}, ik::Normal<float>(), draws));
}

TEST_F(Shards, HalosAreExchangedAtEachLaunch) {
  const ik::SplitKernel step = blur;
  for (const int rows : {1, 2, 29}) {
    const ik::Team members = shuffled_team();
    ik::Array<float, 2> a = ik::map(uneven, ik::iota<2>({rows, 5})), b({rows, 5});
    ik::ShardedArray<float, 2> x(members, a.shape(), {.halo = 2}), y(members, a.shape(), {.halo = 1});
    x.assign(a);
    for (int round = 0; round < 3; ++round) {
      step.kernel().launch(a.shape(), a, b);
      step.launch_on(members, x.shape(), ik::with_halo(x, 1), y);
      std::swap(a, b);
      std::swap(x, y);
    }
    expect_equal(x, a);
  }
}

TEST_F(Shards, AHaloMayReachPastTheNextShard) {
  const ik::SplitKernel reverse = [](ik::View<const std::int64_t> x, ik::View<const int> added,
                                     ik::View<std::int64_t> y) {
    y[ik::index()] = x[x.size() - 1 - ik::index()] + added[1];
  };
  const ik::ShardedArray x(ik::iota(team, 11), {.halo = 10});
  ik::ShardedArray<std::int64_t> y(team, 11);
  reverse.launch_on(team, 11, ik::with_halo(x, 10), ik::Array<int>{0, 100}, y);
  expect_equal(y, ik::Array<std::int64_t>(110 - ik::iota(11)));
}

TEST_F(Shards, GroupsAreNumberedThroughTheWholeGrid) {
  const ik::SplitKernel number = [](ik::View<std::int64_t> x) {
    ik::when(ik::index() < x.size(), [&] { x[ik::index()] = ik::group_index() * 1000 + ik::group_count(); });
  };
  ik::ShardedArray<std::int64_t> x(team, 100, {.multiple = 32}), unaligned(team, 101);
  number.launch_on(team, ik::Grid(100).in_groups_of(32), x);
  expect_equal(x, ik::Array<std::int64_t>(ik::iota(100) / 32 * 1000 + 4));
  if (team.size() == 1) return;
  EXPECT_THAT([&] { number.launch_on(team, ik::Grid(101).in_groups_of(32), unaligned); },
              fails_with(IK_ERROR_ARGUMENT, "{.multiple = 32}"));
}

TEST_F(Shards, TheGridFollowsTheArrayThatMatchesIt) {
  const ik::SplitKernel halve = [](ik::View<const std::int64_t> x, ik::View<std::int64_t> y) {
    y[ik::index()] = x[2 * ik::index()] + x[2 * ik::index() + 1];
  };
  const ik::SplitKernel add_up = [](ik::View<std::int64_t> totals, ik::View<const std::int64_t> x) {
    ik::atomic_add(totals.ref(ik::group_index()), x[ik::index()]);
  };
  const ik::SplitKernel count = [](ik::View<std::int64_t> totals) {
    ik::atomic_add(totals.ref(ik::group_index()), 1);
  };
  for (const int length : {1, 11, 800}) {
    const ik::Team members = shuffled_team();
    ik::ShardedArray<std::int64_t> x(members, 2 * length, {.multiple = 2}), y(members, length);
    x.assign(ik::Array<std::int64_t>(ik::iota(2 * length)));
    halve.launch_on(members, length, x, y);
    add_up.launch_on(members, ik::groups(length, 2), y, x);
    count.launch_on(members, ik::groups(length, 2), y);
    expect_equal(y, ik::Array<std::int64_t>(8 * ik::iota(length) + 4));
  }
}

// No item reads what another writes, so this stencil is no race, and must not be refused.
TEST_F(Shards, ARedBlackSweepMayBeInPlace) {
  const ik::SplitKernel sweep = [](ik::View<const std::int64_t> x, ik::View<std::int64_t> y) {
    ik::when(ik::index() % 2 == 1, [&] { y[ik::index()] = x[ik::index() - 1] + x[ik::index() + 1]; });
  };
  ik::ShardedArray x(ik::iota(team, 15), {.halo = 1});
  sweep.launch_on(team, 15, ik::with_halo(x, 1), x);
  expect_equal(x, ik::Array<std::int64_t>(ik::iota(15) * (ik::iota(15) % 2 + 1)));
}

TEST_F(Shards, AVisitCannotReplaceAShard) {
  using Rows = ik::Array<int>;
  ik::ShardedArray<int> x(team, 3 * team.size());
  const auto expect_refusal = [&](void (*replace)(Rows&)) {
    EXPECT_THAT([&] { x.for_each_shard([&](Rows& rows, std::size_t) { replace(rows); }); },
                fails_with(IK_ERROR_ARGUMENT, "leaves the shard unchanged"));
  };
  expect_refusal([](Rows& rows) { rows = Rows{1, 2, 3, 4, 5}; });
  expect_refusal([](Rows& rows) {
    Rows other{1, 2, 3};
    std::swap(rows, other);
  });
  expect_refusal([](Rows& rows) {
    rows = {};
    rows = Rows{1, 2, 3};
  });
  x.for_each_shard([](Rows& rows, std::size_t) { rows = rows + 1; });
  EXPECT_EQ(ik::sum(x), x.size());
}

TEST_F(Shards, ThatWereMovedFromSaySo) {
  std::vector<ik::ShardedArray<int>> arrays;
  arrays.emplace_back(team, 5);
  ik::ShardedArray<int> taken = std::move(arrays[0]);
  const auto says_so = fails_with(IK_ERROR_ARGUMENT, "the sharded array has been moved from");
  EXPECT_THAT([&] { ik::sum(arrays[0]); }, says_so);
  EXPECT_THAT([&] { ik::map(std::negate<>(), arrays[0]); }, says_so);
  EXPECT_THAT([&] { taken.assign(arrays[0]); }, says_so);
}

TEST_F(Shards, WrongUsesAreRefusedOnEveryRank) {
  const ik::SplitKernel step = blur;
  ik::ShardedArray<float, 2> x(team, {12, 3}), y(team, {12, 3});
  ik::Array<float, 2> ordinary({12, 3});
  EXPECT_THAT([&] { step.launch_on(team, x.shape(), ik::with_halo(x, 1), y); },
              fails_with(IK_ERROR_ARGUMENT, "made with {.halo = 0}"));
  EXPECT_THAT([&] { step.launch_on(team, x.shape(), x, ordinary); },
              fails_with(IK_ERROR_ARGUMENT, "can only read it"));
  EXPECT_THAT([&] { x.assign(ik::iota<2>(team, {11, 3})); },
              fails_with(IK_ERROR_ARGUMENT, "(12, 3) and (11, 3) do not match"));
  EXPECT_THAT([&] { team.weighted(std::vector<double>(team.size())); },
              fails_with(IK_ERROR_ARGUMENT, "one is not 0"));
  EXPECT_THAT([&] { ik::ShardedArray<int>(team, 5, {.multiple = 0}); },
              fails_with(IK_ERROR_ARGUMENT, "multiples of 0"));
  if (team.size() == 1) return;

  EXPECT_THAT([&] { step.launch_on(team, x.shape(), x, y); }, fails_with(IK_ERROR_INDEX, "ik::with_halo"));
  std::vector<double> weights(team.size(), 1);
  weights[0] = 9;
  ik::ShardedArray<float, 2> other(team.weighted(weights), {12, 3});
  EXPECT_THAT([&] { other.assign(x); }, fails_with(IK_ERROR_ARGUMENT, "sharded in different ways"));
  EXPECT_THAT([&] { step.launch_on(team, x.shape(), other, y); }, fails_with(IK_ERROR_INDEX, "its piece"));
  const ik::SplitKernel copy = [](ik::View<const float, 2> from, ik::View<float, 2> to) {
    const auto [row, column] = ik::index<2>();
    to(row, column) = from(row, column);
  };
  EXPECT_THAT([&] { copy.launch_on(team, x.shape(), x, other); },
              fails_with(IK_ERROR_INDEX, "); the arrays are sharded in different ways"));
  EXPECT_EQ(ik::sum(x), 0);
}

TEST_F(Shards, AreInProportionToTheWeights) {
  const ik::Team balanced = team.balanced(1000, [](std::size_t n) { ik::sum(ik::iota(n)); });
  const std::vector<std::size_t> bounds = balanced.bounds(1'000'000);
  const std::vector<double>& weights = balanced.weights();
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  for (std::size_t i = 0; i < team.size(); ++i) {
    EXPECT_NEAR(static_cast<double>(bounds[i + 1] - bounds[i]), 1e6 * weights[i] / total,
                2e4 / static_cast<double>(team.size()));
  }
  ik::ShardedArray<char>(balanced, 1'000'000).for_each_shard([&](ik::Array<char>& own, std::size_t first) {
    EXPECT_THAT(bounds, testing::IsSupersetOf({first + own.size()}));
  });
}

}  // namespace

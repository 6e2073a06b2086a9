// Launches on ordinary arrays in pieces, and what only one process can see of shards.
#include <thread>

#include "scaling/teams.hpp"

namespace {

using Int = ik::Value<std::int64_t>;

// The device under test and another.
std::vector<ik::Device> two_devices() {
  return {ik::default_device(), ik::Device(ik::default_device().name() == "interp" ? "cpu" : "interp")};
}

bool has_own_memory() { return ik::default_device().memory_bytes() != 0; }

void scale(ik::Value<float> a, ik::View<const float> x, ik::View<float> y) {
  y[ik::index()] = a * x[ik::index()] + ik::cast<float>(ik::index());
}

TEST(Splitting, GivesTheBitsOfOneLaunch) {
  const ik::SplitKernel step(blur, {.mode = ik::FloatMode::fused});
  for (const int rows : {0, 1, 3, 500}) {
    const ik::Array<float, 2> from = ik::map(uneven, ik::iota<2>({rows, 9}));
    ik::Array<float, 2> expected(from.shape()), to(from.shape());
    step.kernel().launch(from.shape(), from, expected);
    const auto shares = step.launch_on({two_devices()}, from.shape(), ik::with_halo(from, 1), to);
    EXPECT_EQ(shares[0] + shares[1], rows);
    EXPECT_TRUE(to.to_vector() == expected.to_vector());
  }
}

TEST(Splitting, CutsArraysInProportionToGroups) {
  const ik::SplitKernel add_up = [](ik::View<const std::int64_t> x, ik::View<const int> table,
                                    ik::View<std::int64_t> totals) {
    const Int pair = x[2 * ik::index()] + x[2 * ik::index() + 1] * table[ik::index() % 3];
    ik::atomic_add(totals.ref(ik::group_index()), pair);
  };
  const ik::Array<std::int64_t> x = ik::iota(2 * 64 * 50);
  const ik::Array<int> table{2, 3, 5};
  ik::Array<std::int64_t> expected(50), totals(50);
  add_up.kernel().launch(ik::groups(50, 64), x, table, expected);
  add_up.launch_on({two_devices()}, ik::groups(50, 64), x, ik::whole(table), totals);
  EXPECT_EQ(totals.to_vector(), expected.to_vector());
}

TEST(Splitting, KeepsWhatIsNotWrittenAndSeesItsOwnWrites) {
  const ik::SplitKernel even_ones = [](ik::View<const std::int64_t> x, ik::View<std::int64_t> y) {
    ik::when(ik::index() % 2 == 0, [&] {
      y[ik::index()] = 7;
      y[ik::index()] = x[ik::index()] * 2;
    });
  };
  ik::Array<std::int64_t> x = ik::iota(1000);
  even_ones.launch_on({two_devices(), 4096}, 900, x, x);
  const auto i = ik::iota(1000);
  EXPECT_TRUE(ik::all(x == ik::select(i % 2 == 0 && i < 900, 14, i)));
}

TEST(Splitting, RefusesWhatCouldDiffer) {
  const ik::Split split{two_devices()};
  const ik::SplitKernel copy = [](ik::Value<int> from, ik::Value<int> to, ik::View<const int> x,
                                  ik::View<int> y) { y[ik::index() * to] = x[ik::index() * from]; };
  ik::Array<int> x(std::vector(1000, 1)), y(1000);
  // As a kernel remembers speeds only from launches that succeed, each of these starts with short trials.
  EXPECT_THAT([&] { copy.launch_on(split, 1000, 0, 1, x, y); },
              fails_with(IK_ERROR_INDEX, "read element 0 of array argument 1, of which its piece"));
  EXPECT_THAT([&] { copy.launch_on(split, 1000, 1, 0, x, ik::with_halo(y, 1000)); },
              fails_with(IK_ERROR_INDEX, "wrote element 0 of array argument 2, of which its piece"));
  EXPECT_THAT([&] { copy.launch_on(split, 999, 1, 1, x.slice(0, 999), x.slice(1, 1000)); },
              fails_with(IK_ERROR_ARGUMENT, "array arguments 1 and 2 overlap"));
  EXPECT_THAT([&] { copy.launch_on(split, 1000, 1, 1, ik::whole(x), x); },
              fails_with(IK_ERROR_ARGUMENT, "array arguments 1 and 2 overlap"));
  EXPECT_THAT([&] { copy.launch_on(ik::Split(), 1000, 1, 1, x, y); },
              fails_with(IK_ERROR_ARGUMENT, "split_test.cpp"));
  EXPECT_THAT([&] { copy.launch_on({{split.devices[0], split.devices[0]}}, 1000, 1, 1, x, y); },
              fails_with(IK_ERROR_ARGUMENT, "twice"));
  EXPECT_THAT([&] { copy.launch_on(split, {10, 100}, 1, 1, x, y); }, fails_with(IK_ERROR_ARGUMENT, "rank 1"));
  {
    const auto guard = y.read();
    EXPECT_THAT([&] { copy.launch_on(split, 1000, 1, 1, x, y); },
                fails_with(IK_ERROR_ARRAY_IN_USE, "array argument 2"));
  }
  EXPECT_THAT([] { ik::SplitKernel([] { ik::module_variable<int>("total")[0] = 1; }); },
              fails_with(IK_ERROR_KERNEL, "writes the variable \"total\""));
  copy.launch_on(split, 1000, 1, 1, x, y);
  EXPECT_EQ(ik::sum(y), 1000);
}

TEST(Splitting, AdvisesByTheCauseOfAMissingElement) {
  const ik::Split split{two_devices()};
  const ik::SplitKernel copy = [](ik::Value<int> step, ik::View<const int> x, ik::View<int> y) {
    y[ik::index()] = x[ik::index() * step];
  };
  ik::Array<int> x(2000), y(1000);
  const auto advises = [](const std::string& advice) { return fails_with(IK_ERROR_INDEX, "); " + advice); };
  EXPECT_THAT([&] { copy.launch_on(split, 1000, 0, x.slice(0, 1000), y); },
              advises("see ik::with_halo and ik::whole"));
  EXPECT_THAT([&] { copy.launch_on(split, 1000, 1, x, y); },
              advises("its 2000 rows are cut in proportion to the grid's 1000"));
  EXPECT_THAT([&] { copy.launch_on(split, 1000, 1, ik::whole(x.slice(0, 2)), y); },
              advises("the whole array has 2 elements"));
  EXPECT_THAT([&] { copy.launch_on(split, 1000, -1, ik::whole(x), y); },
              advises("the whole array has 2000 elements"));
  EXPECT_THAT([&] { copy.launch_on(split, 1001, 1, ik::whole(x), y); },
              advises("the whole array has 1000 elements"));
}

TEST(Splitting, ReadsModuleVariablesAndNamesItemsOfTheWholeGrid) {
  const ik::SplitKernel check = [] {
    ik::assert_that(ik::index() != ik::constant_variable<int>("bad")[0], "bad");
  };
  check.kernel().module().variable<int>("bad").write()[0] = 777;
  EXPECT_THAT([&] { check.launch_on({two_devices()}, 1000); },
              fails_with(IK_ERROR_KERNEL, "work item 777 of 1000"));
}

TEST(Splitting, TheCInterfaceChecksWindowsAndCuts) {
  const ik::SplitKernel set = [](ik::View<int> x) { x[ik::index()] = 1; };
  const ik::Array<int> part(4);
  const std::int64_t length = 12;
  const std::array<ik_argument, 2> arguments{
      {{part.handle(), nullptr, 0}, {nullptr, &length, sizeof length}}};
  const ik_grid grid = ik::Grid(length).grid();
  const auto run = [&](ik_range rows, ik_window window) {
    const std::array<ik_window, 2> windows{window};
    return ik_launch_piece(set.handle(), nullptr, &grid, &rows, arguments.data(), windows.data(), 2, nullptr);
  };
  EXPECT_EQ(run({5, 7}, {16, {20, 28}}), IK_OK);
  EXPECT_EQ(run({5, 8}, {16, {20, 28}}), IK_ERROR_INDEX);
  EXPECT_EQ(run({5, 7}, {16, {20, 36}}), IK_ERROR_ARGUMENT);
  EXPECT_EQ(run({5, 7}, {18, {20, 28}}), IK_ERROR_ARGUMENT);
  EXPECT_EQ(run({5, 13}, {16, {20, 28}}), IK_ERROR_ARGUMENT);
  EXPECT_THAT(part.to_vector(), testing::ElementsAre(0, 1, 1, 0));

  ik_device* const device = ik::default_device().handle();
  const ik_split split{&device, 1, 0};
  for (const auto& [rows, message] : {std::pair{0U, "has a whole copy"}, {3U, "do not make 3 equal rows"}}) {
    const std::array<ik_cut, 2> cuts{{{rows, 0}}};
    EXPECT_NE(
        ik_launch_split(set.handle(), &split, &grid, arguments.data(), cuts.data(), 2, nullptr, nullptr),
        IK_OK);
    EXPECT_THAT(ik_last_error(), testing::HasSubstr(message));
  }
}

// One run gives the fake GPUs no more than this limit.
TEST(Streaming, PassesArraysThroughAQuarterOfTheirSize) {
  constexpr int length = 1 << 17;
  constexpr std::uint64_t bytes = length * sizeof(float), limit = 2 * bytes / 4;
  std::vector<float> given(length), expected(length);
  for (int i = 0; i < length; ++i) {
    given[i] = static_cast<float>(i % 1000);
    expected[i] = 2 * given[i] + static_cast<float>(i);
  }
  std::vector<ik::Device> alike{ik::default_device()};
  if (std::getenv("FAKE_CUDA_GPUS") != nullptr) alike.emplace_back("cuda:1");

  const ik::SplitKernel kernel = scale;
  const ik::Array<float> x(given);
  auto y = ik::Array<float>::unspecified(length);
  kernel.launch_on({alike, limit}, length, 2, x, y);
  EXPECT_TRUE(y.to_vector() == expected);
  EXPECT_EQ(x.copy_counts().uploaded_bytes, has_own_memory() ? bytes : 0);
  EXPECT_EQ(y.copy_counts().downloaded_bytes, has_own_memory() ? bytes : 0);
  EXPECT_EQ(x.copy_counts().downloaded_bytes + y.copy_counts().uploaded_bytes, 0);
  if (!has_own_memory()) return;
  EXPECT_GE(x.copy_counts().uploads, 8);
  EXPECT_THAT([&] { kernel.launch_on({alike, limit}, length, 2, ik::whole(x), y); },
              fails_with(IK_ERROR_OUT_OF_MEMORY, "and the limit is 262144"));
}

TEST(LocalTeams, AFasterDeviceGetsALargerSampleAndMoreRows) {
  const std::vector<ik::Device> two = two_devices();
  std::array<std::size_t, 2> sampled{};
  const ik::Team team = ik::Team(two).balanced(100'000, [&](std::size_t rows) {
    const bool is_slow = ik::default_device() == two[1];
    sampled[is_slow ? 1 : 0] = rows;
    if (is_slow) std::this_thread::sleep_for(std::chrono::microseconds(150 * rows));
  });
  EXPECT_THAT(sampled, testing::ElementsAre(100'000, 256));
  EXPECT_GT(team.bounds(1000)[1], 900);
}

TEST(LocalTeams, OnlyEdgesLeaveAGpu) {
  const ik::Team team(two_devices());
  const ik::SplitKernel step = blur;
  ik::ShardedArray<float, 2> x(team, {200, 50}, {.halo = 1}), y(team, {200, 50});
  x.assign(1.0f);
  const ik::CopyCounts before = ik::copy_counts();
  step.launch_on(team, x.shape(), ik::with_halo(x, 1), y);
  EXPECT_EQ(ik::copy_counts().downloaded_bytes - before.downloaded_bytes, has_own_memory() ? 200 : 0);
  EXPECT_EQ(ik::copy_counts().uploaded_bytes - before.uploaded_bytes, has_own_memory() ? 200 : 0);
}

TEST(LocalTeams, EachLevelOfTheTreeMayLieAcrossManyShards) {
  if (ik::default_device().name() != "cpu") GTEST_SKIP() << "the plan is the same on every device";
  const auto mix = [](Int a, Int b) { return a * 31 + (b ^ (b >> 9)); };
  std::vector<double> weights(40, 1);
  for (std::size_t i = 0; i < weights.size(); i += 3) weights[i] = static_cast<double>(i % 7 * 5);
  const ik::Team team = ik::Team(std::vector(40, ik::default_device())).weighted(weights);
  for (const int length : {39, 5000, 17'000, 100'003, 8192 * 8192 + 5'000'011})
    EXPECT_EQ(ik::reduce(ik::iota(team, length), 1, mix), ik::reduce(ik::iota(length), 1, mix)) << length;
}

}  // namespace

ik::Team team_under_test() {
  const std::vector<ik::Device> two = two_devices();
  return ik::Team({two[0], two[1], two[0], two[0]});
}

// Every rank runs every test. A hang is a failure too, which mpi.sh times out.
#include "isokern/mpi.hpp"

#include <dlfcn.h>
#include <sys/resource.h>

#include "scaling/teams.hpp"

namespace {

std::size_t sent_bytes = 0;

class Ranks : public testing::Test {
 protected:
  void SetUp() override {
    if (team.size() == 1) GTEST_SKIP() << "it needs several ranks";
  }
  bool is_last() const { return team.rank() == team.size() - 1; }
  std::string last_rank() const { return "rank " + std::to_string(team.size() - 1); }

  ik::Team team = ik::mpi::team();
};

TEST_F(Ranks, ThatDisagreeAllGetTheError) {
  const int length = is_last() ? 11 : 10;
  const auto disagree = [&](const std::string& doing) {
    return testing::AllOf(fails_with(IK_ERROR_ARGUMENT, "the ranks disagree: rank 0 is " + doing),
                          fails_with(IK_ERROR_ARGUMENT, last_rank() + " is "));
  };
  EXPECT_THAT([&] { ik::ShardedArray<int>(team, length); }, disagree("making an array of (10) integers"));
  EXPECT_THAT([&] { ik::sum(ik::iota(team, length)); }, disagree("taking the sum of (10)"));
  ik::ShardedArray<int> x(team, 11);
  const ik::SplitKernel set = [](ik::View<int> y) { y[ik::index()] = 1; };
  EXPECT_THAT([&] { set.launch_on(team, length, x); },
              disagree("launching kernel \"kernel\" on a grid of 10"));
  EXPECT_THAT([&] { return is_last() ? ik::minimum(x) : ik::maximum(x); }, disagree("taking the maximum"));
  EXPECT_EQ(ik::sum(x), 0);
}

TEST_F(Ranks, CompareKernelsArraysSeedsAndCallsOfSeveralSteps) {
  const auto disagree = fails_with(IK_ERROR_ARGUMENT, "the ranks disagree");
  ik::ShardedArray<float> x(team, 9), y(team, 9);
  ik::ShardedArray<float>& either = is_last() ? x : y;
  const auto setter = [](float value, const char* file, std::uint32_t line) {
    const auto set = [&](ik::View<float> to) { to[ik::index()] = value; };
    return ik::SplitKernel<void(ik::View<float>)>(set, {}, {file, line, 0});
  };
  const auto twice = [](ik::Value<float> v) { return 2 * v; };
  EXPECT_THAT([&] { setter(is_last() ? 1.0f : 2.0f, "a.cpp", 1).launch_on(team, 9, x); }, disagree);
  EXPECT_THAT([&] { setter(1, "a.cpp", 1).launch_on(team, 9, either); }, disagree);
  EXPECT_THAT([&] { ik::sum(either); }, disagree);
  EXPECT_THAT([&] { ik::sum(ik::map(twice, either)); }, disagree);
  EXPECT_THAT([&] { x.assign(either); }, disagree);
  EXPECT_THAT([&] { ik::fill_random(x, ik::Normal<float>(), {.seed = team.rank()}); }, disagree);
  EXPECT_THAT([&] { return is_last() ? ik::sum(x) : ik::mean(x); }, disagree);
  EXPECT_THAT([&] { return is_last() ? ik::variance(x) : ik::mean(x); }, disagree);
  EXPECT_THAT(
      [&] { return is_last() ? ik::ShardedArray<float>(team, 9) : ik::ShardedArray(ik::map(twice, x)); },
      disagree);
  setter(3, is_last() ? "a.cpp" : "elsewhere/b.cpp", is_last() ? 1 : 2).launch_on(team, 9, x);
  EXPECT_EQ(ik::sum(x), 27);
}

TEST_F(Ranks, EndATeamWithoutWaitingForThoseInAnother) {
  MPI_Comm ends = MPI_COMM_NULL;
  MPI_Comm_split(MPI_COMM_WORLD, team.rank() == 0 || is_last() ? 0 : 1, 0, &ends);
  for (MPI_Comm communicator : {MPI_COMM_WORLD, ends}) {
    const auto work = [&] {
      const ik::Team outer = ik::mpi::team(), inner = ik::mpi::team(communicator);
      if (is_last()) throw ik::Error(IK_ERROR_ARGUMENT, "mine");
      ik::sum(ik::iota(outer, 9));
    };
    EXPECT_THAT(work, fails_with(IK_ERROR_ARGUMENT, is_last() ? "mine" : last_rank() + " has left"));
  }
  MPI_Comm_free(&ends);
}

TEST_F(Ranks, AllLearnOfOnesError) {
  const auto choose = [&](std::size_t) { return ik::Device(is_last() ? "absent" : "interp"); };
  EXPECT_THAT([&] { ik::mpi::team(MPI_COMM_WORLD, choose); },
              fails_with(IK_ERROR_NO_DEVICE, last_rank() + ": there is no device \"absent\""));
  const auto own_work = [&] {
    if (is_last()) throw std::runtime_error("no such file");
  };
  EXPECT_THAT([&] { team.together(own_work); },
              fails_with(IK_ERROR_ARGUMENT, last_rank() + ": no such file"));
  const auto checked = [](ik::Value<std::int64_t> i) {
    ik::assert_that(i != 3, "three");
    return i;
  };
  EXPECT_THAT([&] { ik::sum(ik::map(checked, ik::iota(team, 5000))); },
              fails_with(IK_ERROR_KERNEL, "rank 0: "));
  EXPECT_EQ(ik::sum(ik::iota(team, 5)), 10);
}

TEST_F(Ranks, DoNotWaitForOneThatHasLeft) {
  const ik::Team brief = ik::mpi::team();
  if (is_last()) return;
  for (int round = 0; round < 2; ++round)
    EXPECT_THAT([&] { ik::sum(ik::iota(brief, 9)); },
                fails_with(IK_ERROR_ARGUMENT, last_rank() + " has left"));
}

// Each of one rank's driver calls fails in turn.
TEST_F(Ranks, GetTheRightAnswerOrAllGetAnError) {
  void* const driver = dlopen("libcuda.so.1", RTLD_LAZY);
  void* const found = driver != nullptr ? dlsym(driver, "fake_cuda_fail_call") : nullptr;
  if (found == nullptr) GTEST_SKIP() << "it needs the fake CUDA driver";
  const auto fail_call = reinterpret_cast<std::uint64_t (*)(std::uint64_t, int, int)>(found);
  const ik::Team mixed = ik::mpi::team(
      MPI_COMM_WORLD, [](std::size_t rank) { return ik::Device(rank == 1 ? "cuda" : "interp"); });
  const ik::SplitKernel step = blur;
  const ik::Array<float, 2> from(ik::map(uneven, ik::iota(800)).to_vector(), {4, 200});
  const auto work = [&] {
    const ik::ShardedArray x(ik::map(uneven, ik::iota<2>(mixed, {9, 200})), {.halo = 1});
    ik::ShardedArray<float, 2> y(mixed, x.shape());
    step.launch_on(mixed, x.shape(), ik::with_halo(x, 1), y);
    ik::Array<float, 2> streamed(from.shape());
    mixed.together(
        [&] { step.launch_on({mixed.devices(), 8000}, from.shape(), ik::with_halo(from, 1), streamed); });
    return std::tuple{ik::sum(y), y.gather().to_vector(), streamed.to_vector()};
  };
  const auto expected = work();
  int errors = 0;
  for (std::uint64_t call = 1, unused = 0; unused == 0; ++call) {
    fail_call(mixed.rank() == 1 ? call : 0, 999, 0);
    std::array outcome{0, 0};
    try {
      EXPECT_TRUE(work() == expected) << call;
    } catch (const ik::Error& error) {
      EXPECT_THAT(error.what(), testing::StartsWith("rank 1: "));
      outcome[0] = 1;
    }
    outcome[1] = fail_call(0, 0, 0) != 0 ? 1 : 0;
    MPI_Allreduce(MPI_IN_PLACE, outcome.data(), 2, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    EXPECT_THAT(outcome[0], testing::AnyOf(0, mixed.size())) << call;
    errors += outcome[0];
    unused = outcome[1];
  }
  EXPECT_GT(errors, 20);
}

TEST_F(Ranks, TakeTheGpusOfTheirNodeInTurn) {
  const char* const gpus = std::getenv("FAKE_CUDA_GPUS");
  if (gpus == nullptr || ik::default_device().backend() != "cuda") GTEST_SKIP() << "it needs two fake GPUs";
  EXPECT_EQ(team.devices()[0].name(), "cuda:" + std::to_string(team.rank() % 2));
}

TEST_F(Ranks, SendFewValuesInAReduction) {
  const ik::Team on_cpu = ik::mpi::team(MPI_COMM_WORLD, [](std::size_t) { return ik::Device("cpu"); });
  for (const auto& [length, passes] : {std::pair{8000, 1U}, {1'000'003, 2U}, {8192 * 8192 + 77, 3U}}) {
    sent_bytes = 0;
    EXPECT_EQ(ik::sum(ik::iota(on_cpu, length)), std::int64_t{length} * (length - 1) / 2);
    EXPECT_LE(sent_bytes, passes * 511 * sizeof(std::int64_t));
    EXPECT_EQ(sent_bytes == 0, is_last());
  }
}

TEST_F(Ranks, HoldOnlyTheirShards) {
  const ik::Team on_cpu = ik::mpi::team(MPI_COMM_WORLD, [](std::size_t) { return ik::Device("cpu"); });
  const auto peak_bytes_after = [&](std::size_t length) {
    ik::ShardedArray<std::uint8_t> x(on_cpu, length, {.halo = 1});
    x.assign(1);
    EXPECT_EQ(ik::sum(x), length);
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return static_cast<std::size_t>(usage.ru_maxrss) << 10;
  };
  constexpr std::size_t shard = 64 << 20;
  const std::size_t before = peak_bytes_after(1 << 20);
  EXPECT_LT(peak_bytes_after(shard * team.size()) - before, shard * 5 / 4);
}

}  // namespace

ik::Team team_under_test() { return ik::mpi::team(); }

// MPI lets a program stand in for any of its functions.
int MPI_Isend(const void* buf, int count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm,
              MPI_Request* request) {
  sent_bytes += static_cast<std::size_t>(count);
  return PMPI_Isend(buf, count, datatype, dest, tag, comm, request);
}

int main(int argc, char** argv) try {
  testing::InitGoogleMock(&argc, argv);
  EXPECT_THAT([] { ik::mpi::team(); }, fails_with(IK_ERROR_ARGUMENT, "between MPI_Init and MPI_Finalize"));
  MPI_Init(&argc, &argv);
  const int status = RUN_ALL_TESTS();

  // The last rank goes straight to MPI_Finalize, with its teams still there. The one in use is neither first
  // nor last.
  const ik::Team earlier = ik::mpi::team(), team = ik::mpi::team(), later = ik::mpi::team();
  if (team.rank() != team.size() - 1) {
    EXPECT_THAT([&] { ik::sum(ik::iota(team, 9)); }, fails_with(IK_ERROR_ARGUMENT, "has left"));
  }
  MPI_Finalize();
  EXPECT_THAT([&] { ik::sum(ik::iota(team, 9)); }, fails_with(IK_ERROR_ARGUMENT, "has left"));
  return status != 0 || testing::UnitTest::GetInstance()->Failed() ? 1 : 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}

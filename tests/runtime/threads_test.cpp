#include "runtime/fixture.hpp"
#include "runtime/race.hpp"

namespace {

class Threads : public WithKernels {
 protected:
  void SetUp() override { ik::configure("ISOKERN_THREADS", "4"); }
  void TearDown() override { ik::configure("ISOKERN_THREADS", ""); }
};

// Enough for the CPU to share it among its workers.
constexpr std::size_t shared_length = 100'003;

TEST_F(Threads, RaceToStartTheLibrary) {
  const TemporaryFolder empty_cache;
  EXPECT_EQ(run_guest("race_to_start", {{"ISOKERN_CACHE_DIR", empty_cache.path()}}), printed("36\n"));
}

TEST_F(Threads, RaceToAKernelsFirstUse) {
  const Rise compilations(IK_COUNT_COMPILATIONS), hits(IK_COUNT_CACHE_HITS);
  race([&](int thread) {
    Ints y = filled(shared_length, 2);
    scale.launch(y.size(), thread, y);
    EXPECT_TRUE(repeats(y, {2 * thread}));
  });
  EXPECT_LE(compilations() + hits(), 1);
}

TEST_F(Threads, TraceKernelsAtOnce) {
  race([](int thread) {
    Ints y{100};
    add_constant(thread).launch(1, y);
    EXPECT_EQ(y.read()[0], 100 + thread);
  });
}

TEST_F(Threads, RaceToUploadOneInput) {
  std::vector<int> mine(100, 3);
  for (int round = 0; round < 20; ++round) {
    const Ints x = round % 2 == 0 ? Ints::wrap(mine) : Ints(mine);
    race([&](int /*thread*/) {
      Ints y(x.size());
      add.launch(x.size(), x, y);
      EXPECT_TRUE(repeats(y, {3}));
      EXPECT_TRUE(repeats(x, {3}));
    });
    EXPECT_EQ(x.copy_counts().uploads, on_a_gpu(1));
  }
}

TEST_F(Threads, LaunchesOnOneArrayTakeTurns) {
  const Ints ones = filled(100, 1);
  Ints total(100);
  const std::vector<ik::Device> devices{ik::default_device(), ik::Device("interp")};
  race([&](int thread) {
    for (int i = 0; i < 50; ++i) add.launch_on(devices[thread % 2], 100, ones, total);
  });
  EXPECT_TRUE(repeats(total, {50 * racers}));
}

TEST_F(Threads, OppositeOrdersOfArgumentsDoNotDeadlock) {
  const ik::Kernel count_in_both = [](View<int> first, View<int> second) {
    first[0] += 1;
    second[0] += 1;
  };
  Ints a(1), b(1);
  race([&](int thread) {
    for (int i = 0; i < 200; ++i) count_in_both.launch(1, thread % 2 == 0 ? a : b, thread % 2 == 0 ? b : a);
  });
  EXPECT_EQ(a.read()[0], 200 * racers);
  EXPECT_EQ(b.read()[0], 200 * racers);
}

TEST_F(Threads, FreeWhatOthersMade) {
  race([&](int thread) {
    for (int i = 0; i < 20; ++i) {
      Ints y(1000);
      add_constant(1).launch(1, y);
      scale.launch(1, thread, y);
      std::thread([&, guard = y.read()] { EXPECT_EQ(guard[0], thread); }).join();
      scale.launch(1, 7, y);
      std::thread([dying = std::move(y)] { ik::trim_memory(); }).join();
    }
  });
}

TEST_F(Threads, EachHasItsOwnLastError) {
  race([](int thread) {
    const std::string name = "device" + std::to_string(thread);
    for (int i = 0; i < 50; ++i)
      EXPECT_THAT([&] { const ik::Device missing(name); }, fails_with(IK_ERROR_NO_DEVICE, name));
  });
}

TEST_F(Threads, TheirNumberMayChangeDuringLaunches) {
  const ik::Device interp("interp");
  race([&](int thread) {
    Ints y = filled(shared_length, 1);
    for (int i = 0; i < 10; ++i) {
      ik::configure("ISOKERN_THREADS", std::to_string(1 + (thread + i) % 7));
      scale.launch_on(interp, y.size(), 2, y);
    }
    EXPECT_TRUE(repeats(y, {1024}));
  });
}

}  // namespace

// A host view that is kept across a launch is refused in the same way on every device.
#include "runtime/fixture.hpp"

namespace {

using Guards = WithKernels;

auto is_in_use(const std::string& text) { return fails_with(IK_ERROR_ARRAY_IN_USE, text); }

TEST_F(Guards, AWriteGuardStopsEveryLaunchThatUsesItsArray) {
  Ints x{1, 2}, y{10, 20};
  {
    const auto host = x.write();
    EXPECT_THAT([&] { add.launch(2, x, y); },
                is_in_use("it reads array argument 1, on which the host still holds a write() guard"));
    EXPECT_THAT([&] { add.launch(2, y, x); }, is_in_use("it writes array argument 2"));
    host[0] = 5;
  }
  add.launch(2, x, y);
  EXPECT_THAT(y.to_vector(), ElementsAre(15, 22));
}

TEST_F(Guards, AnOverwriteGuardIsAWriteGuard) {
  Ints x(1), y(1);
  const auto host = x.overwrite();
  EXPECT_THAT([&] { add.launch(1, x, y); }, is_in_use("holds a write() guard"));
}

TEST_F(Guards, AReadGuardStopsOnlyLaunchesThatWrite) {
  Ints x{1, 2}, y{10, 20};
  const auto host = x.read();
  add.launch(2, x, y);
  EXPECT_THAT([&] { scale.launch(2, 3, x); },
              is_in_use("it writes array argument 1, on which the host still holds a read() guard"));
  EXPECT_THAT(host, ElementsAre(1, 2));
  EXPECT_THAT(y.to_vector(), ElementsAre(11, 22));
}

TEST_F(Guards, TheErrorNamesTheLineTheKernelAndTheDevice) {
  Ints y(1);
  const auto host = y.read();
  const std::string line = std::to_string(__LINE__ + 1);
  const auto launch = [&] { scale.launch(1, 3, y); };
  EXPECT_THAT(launch, is_in_use("guard_test.cpp:" + line + ": cannot launch kernel \"scale\" on " +
                                ik::default_device().name()));
}

TEST_F(Guards, AGuardOnASliceGuardsItsArray) {
  Ints y(4);
  const auto host = y.slice(1, 2).write();
  EXPECT_THAT([&] { fill.launch(4, 1, y); }, is_in_use("write() guard"));
}

TEST_F(Guards, AnArrayIsFreeOnlyWhenItsLastGuardHasGone) {
  Ints y{1};
  std::optional first = y.read(), second = y.read();
  first.reset();
  EXPECT_THAT([&] { scale.launch(1, 3, y); }, is_in_use("read() guard"));
  second.reset();
  scale.launch(1, 3, y);
  EXPECT_EQ(y.read()[0], 3);
}

TEST_F(Guards, AGuardKeepsItsArrayAlive) {
  const auto host = Ints{1, 2, 3}.read();
  const Ints would_reuse_its_memory{7, 8, 9};
  EXPECT_THAT(host, ElementsAre(1, 2, 3));
}

}  // namespace

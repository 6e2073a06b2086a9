// The fake driver runs a stream only when something waits for it. So each test finishes the later queue
// first.
#include <gmock/gmock.h>
#ifndef _WIN32
#include <sys/wait.h>
#include <unistd.h>
#endif

#include <numeric>

#include "isokern/isokern.hpp"

namespace {

namespace ik = isokern;
using testing::Each;
using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr std::size_t n = 1000;

struct Queues : testing::Test {
  ik::Kernel<void(ik::View<int>, ik::Value<int>)> fill = [](ik::View<int> x, ik::Value<int> value) {
    x[ik::index()] = value;
  };
  ik::Kernel<void(ik::View<int>, ik::View<const int>)> add = [](ik::View<int> sum, ik::View<const int> x) {
    sum[ik::index()] = sum[ik::index()] + x[ik::index()];
  };
  ik::Array<int> x = ik::Array<int>(n), y = ik::Array<int>(n);
};

// It must be the first test, because nothing is tracked until a process makes a queue.
TEST_F(Queues, TheFirstQueueFollowsEarlierWork) {
  fill.launch(n, x, 3);
  add.launch_on(ik::Queue(), n, y, x);
  EXPECT_THAT(y.to_vector(), Each(3));
}

TEST_F(Queues, AReadFollowsAWrite) {
  const ik::Queue a, b;
  fill.launch_on(a, n, x, 3);
  add.launch_on(b, n, y, x);
  add.launch(n, y, x);
  EXPECT_THAT(y.to_vector(), Each(6));
}

TEST_F(Queues, AWriteFollowsEveryRead) {
  const ik::Queue a, b, c;
  ik::Array<int> z(n);
  fill.launch_on(c, n, x, 3);
  add.launch_on(a, n, y, x);
  add.launch_on(b, n, z, x);
  fill.launch_on(c, n, x, 4);
  c.synchronize();
  EXPECT_THAT(y.to_vector(), Each(3));
  EXPECT_THAT(z.to_vector(), Each(3));
}

TEST_F(Queues, AWriteFollowsAWriteHoweverLongAgo) {
  const ik::Queue a, b;
  fill.launch_on(a, n, x, 3);
  for (int i = 0; i < 100; ++i) fill.launch_on(a, 1, y, i);
  fill.launch_on(b, n, x, 4);
  b.synchronize();
  a.synchronize();
  EXPECT_THAT(x.to_vector(), Each(4));
}

TEST_F(Queues, AnUploadFollowsAReadAndLeavesTheHostFree) {
  const ik::Queue a, b;
  std::ranges::fill(x.write(), 3);
  add.launch_on(a, n, y, x);
  std::ranges::fill(x.write(), 4);
  x.prefetch(b);
  std::ranges::fill(x.write(), 5);
  b.synchronize();
  EXPECT_THAT(y.to_vector(), Each(3));
}

TEST_F(Queues, APrefetchIsTheOnlyUpload) {
  const ik::Queue a, b;
  std::ranges::fill(x.write(), 3);
  x.prefetch(a);
  const std::uint64_t expected = a.device().memory_bytes() != 0 ? 1 : 0;
  EXPECT_EQ(x.copy_counts().uploads, expected);
  add.launch_on(b, n, y, x);
  EXPECT_THAT(y.to_vector(), Each(3));
  EXPECT_EQ(x.copy_counts().uploads, expected);
}

TEST_F(Queues, AFreedBufferIsClearedAfterItsLastUse) {
  const ik::Queue a, b;
  ik::trim_memory();
  fill.launch_on(a, n, x, 3);
  add.launch_on(a, n, y, x);
  x = ik::Array<int>(n);
  x.prefetch(b);
  b.synchronize();
  a.synchronize();
  add.launch(n, y, x);
  EXPECT_THAT(y.to_vector(), Each(3));
}

TEST_F(Queues, ArraysCrossDevices) {
  const ik::Queue a, b, other(ik::Device("interp"));
  fill.launch_on(a, n, x, 3);
  add.launch_on(other, n, y, x);
  add.launch_on(b, n, y, x);
  EXPECT_THAT(y.to_vector(), Each(6));
}

TEST_F(Queues, IndependentWorkIsNotWaitedFor) {
  const ik::Queue a, b;
  if (!a.device().description().starts_with("Fake")) GTEST_SKIP() << "only the fake driver holds work back";
  fill.launch_on(b, n, y, 4);
  fill.launch_on(a, n, x, 3);
  const ik::Event filled = a.record();
  add.launch_on(a, n, x, y);
  const ik::Event behind = b.record();
  EXPECT_THAT(y.to_vector(), Each(4));
  EXPECT_FALSE(filled.done());
  EXPECT_FALSE(behind.done());
}

TEST_F(Queues, EventsOrderAndTime) {
  const ik::Queue a, b, other(ik::Device("interp"));
  const ik::Event start = a.record();
  fill.launch_on(a, n, x, 3);
  const ik::Event filled = a.record();
  b.wait(filled);
  const ik::Event end = b.record();
  end.wait();
  EXPECT_TRUE(filled.done());
  EXPECT_GT(end.seconds_since(start), 0);

  fill.launch(n, x, 4);
  const ik::Event last = ik::Queue::default_of(a.device()).record();
  other.wait(last);
  EXPECT_TRUE(last.done());
}

TEST_F(Queues, ADeviceWaitsForAllOfThem) {
  const ik::Queue a;
  fill.launch_on(a, n, x, 3);
  const ik::Event filled = a.record();
  a.device().synchronize();
  EXPECT_TRUE(filled.done());
}

TEST_F(Queues, LargeCopiesGoRoundTheRing) {
  std::vector<int> expected((21 << 20) / sizeof(int) + 5);
  std::iota(expected.begin(), expected.end(), 0);
  ik::Array<int> large(expected);
  fill.launch(1, large.slice(expected.size() - 1, expected.size()), -1);
  expected.back() = -1;
  std::ranges::fill(large.slice(0, 1).write(), -2);
  expected.front() = -2;
  fill.launch_on(ik::Queue(), 1, large.slice(1, 2), -3);
  expected[1] = -3;
  EXPECT_TRUE(large.to_vector() == expected);
}

TEST_F(Queues, MisuseIsNamed) {
  const ik::Queue a, other(ik::Device(a.device().name() == "interp" ? "cpu" : "interp"));
  EXPECT_THAT([&] { a.record().seconds_since(other.record()); },
              ThrowsMessage<ik::Error>(HasSubstr("cannot time from an event of")));
  const auto guard = x.write();
  EXPECT_THAT([&] { x.prefetch(a); }, ThrowsMessage<ik::Error>(HasSubstr("holds a write() guard")));
  const ik_grid grid{1, {1, 1, 1}, {}, 0, other.handle()};
  EXPECT_EQ(ik_launch(fill.handle(), nullptr, &grid, nullptr, 0, nullptr), IK_ERROR_ARGUMENT);
  EXPECT_THAT(ik_last_error(), HasSubstr("the queue belongs to " + other.device().name()));
}

#ifndef _WIN32
TEST_F(Queues, AForkedChildIsRefused) {
  const ik::Queue a;
  if (a.device().memory_bytes() == 0) GTEST_SKIP() << "a child may use this device";
  const ik::Event event = a.record();
  const pid_t child = fork();
  if (child == 0) {
    const bool refused = ik_event_wait(event.handle()) == IK_ERROR_NO_DEVICE &&
                         ik_queue_synchronize(a.handle()) == IK_ERROR_NO_DEVICE;
    _exit(refused && std::string_view(ik_last_error()).find("after fork()") != std::string_view::npos ? 0
                                                                                                      : 1);
  }
  int status = -1;
  waitpid(child, &status, 0);
  EXPECT_EQ(status, 0);
}
#endif

}  // namespace

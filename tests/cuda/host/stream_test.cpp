// Running in a caller's stream. The fake driver does no work until something waits for it.
#include "cuda/host/fixture.hpp"

namespace {

class Streams : public OnTheFakeDriver {
 protected:
  // As the CUDA runtime leaves a thread.
  static void* callers_stream() {
    void *context = nullptr, *stream = nullptr;
    EXPECT_EQ(FAKE_DRIVER(cuInit)(0), 0);
    EXPECT_EQ(FAKE_DRIVER(cuDevicePrimaryCtxRetain)(&context, 0), 0);
    EXPECT_EQ(FAKE_DRIVER(cuCtxPushCurrent_v2)(context), 0);
    EXPECT_EQ(FAKE_DRIVER(cuStreamCreate)(&stream, 1), 0);
    return stream;
  }
};

TEST_F(Streams, ALaunchLiesBetweenTheCallersOwnWork) {
  if (ran_in_child()) return;
  for (void* stream : {callers_stream(), static_cast<void*>(nullptr)}) {
    std::uint64_t address = 0;
    ASSERT_EQ(FAKE_DRIVER(cuMemAlloc_v2)(&address, 8), 0);
    ASSERT_EQ(FAKE_DRIVER(cuMemsetD8Async)(address, 1, 8, stream), 0);
    const ik::Queue queue = ik::Queue::borrow(ik::default_device(), stream);
    scale.launch_on(queue, 2, 2, ik::borrow(std::bit_cast<int*>(address), 2, queue));
    EXPECT_GE(counts().pending_commands, 2) << "nothing has waited";
    std::array<int, 2> result{};
    ASSERT_EQ(FAKE_DRIVER(cuMemcpyDtoHAsync_v2)(result.data(), address, 8, stream), 0);
    ASSERT_EQ(FAKE_DRIVER(cuStreamSynchronize)(stream), 0);
    EXPECT_THAT(result, Each(0x02020202));
  }
}

TEST_F(Streams, TheDeviceWaitsForAStreamThatHasBeenGivenBack) {
  if (ran_in_child()) return;
  Ints y{1, 2};
  scale.launch_on(ik::Queue::borrow(ik::default_device(), callers_stream()), 2, 3, y);
  ik::default_device().synchronize();
  EXPECT_EQ(counts().launches, 1);
  EXPECT_EQ(counts().pending_commands, 0);
}

TEST_F(Streams, AnArraysUsesStayInOrderAcrossStreams) {
  if (ran_in_child()) return;
  Ints y{1, 2};
  for (int round = 0; round < 3; ++round) {
    void* const stream = callers_stream();
    const ik::Queue queue = ik::Queue::borrow(ik::default_device(), stream);
    EXPECT_EQ(queue.stream(), stream);
    add_constant(1).launch_on(queue, 2, y);
    scale.launch_on(queue, 2, 2, y);
  }
  EXPECT_THAT(y.to_vector(), ElementsAre(22, 30));
}

TEST_F(Streams, AnotherGpusMemoryAndThePerThreadStreamAreRefused) {
  if (ran_in_child({{"FAKE_CUDA_GPUS", "9.0,9.0"}})) return;
  Ints y(2);
  const ik::Loan lent(y, ik::Queue(ik::Device("cuda:1")));
  EXPECT_THAT([&] { ik::borrow(lent.data(), 2, ik::Queue()); },
              fails_with(IK_ERROR_ARGUMENT, "the memory of cuda:0"));
  EXPECT_THAT([] { ik::Queue::borrow(ik::default_device(), std::bit_cast<void*>(std::uintptr_t{2})); },
              fails_with(IK_ERROR_ARGUMENT, "per-thread stream"));
}

}  // namespace

// A GPU that runs out of memory, and data that moves between GPUs.
#include "cuda/host/fixture.hpp"

namespace {

constexpr std::size_t mebibyte = 1 << 20, ints_in_a_mebibyte = mebibyte / sizeof(int);

class GpuMemory : public OnTheFakeDriver {
 protected:
  static Environment with_mebibytes(std::size_t count) {
    return {{"FAKE_CUDA_MEMORY", std::to_string(count * mebibyte)}};
  }

  Ints on_the_gpu(std::size_t mebibytes, int first = 1) const {
    Ints array(mebibytes * ints_in_a_mebibyte);
    fill.launch(1, first, array);
    return array;
  }
};

std::vector<Ints> garbage;

TEST_F(GpuMemory, RunningOutNamesTheCauseAndLosesNothing) {
  if (ran_in_child(with_mebibytes(8))) return;
  Ints resident = on_the_gpu(6, 5), too_large = filled(3 * ints_in_a_mebibyte, 2);
  EXPECT_THAT([&] { add.launch(1, resident, too_large); },
              fails_with(IK_ERROR_OUT_OF_MEMORY,
                         "cannot launch kernel \"add\" on cuda:0: cuda:0 is out of memory: an array needs "
                         "3145728 bytes, and other arrays hold 6291456"));
  EXPECT_EQ(too_large.read()[0], 2);
  scale.launch(1, 2, resident);
  EXPECT_EQ(resident.read()[0], 10);

  resident = Ints();
  scale.launch(1, 2, too_large);
  EXPECT_EQ(too_large.read()[0], 4);
}

TEST_F(GpuMemory, ThePoolIsEmptiedBeforeGivingUp) {
  if (ran_in_child(with_mebibytes(8))) return;
  on_the_gpu(6);
  EXPECT_EQ(counts().allocated_bytes, 6 * mebibyte);
  EXPECT_EQ(on_the_gpu(4, 7).read()[0], 7);
  EXPECT_EQ(counts().failed_allocations, 1);
  EXPECT_EQ(counts().allocated_bytes, 4 * mebibyte);
}

TEST_F(GpuMemory, RoundingUpNeverCostsTheLastBytes) {
  if (ran_in_child({{"FAKE_CUDA_MEMORY", "1000004"}})) return;
  Ints all_of_it(250'001);
  fill.launch(1, 3, all_of_it);
  EXPECT_EQ(all_of_it.read()[0], 3);
}

TEST_F(GpuMemory, TheGarbageCollectorIsAskedBeforeGivingUp) {
  if (ran_in_child(with_mebibytes(8))) return;
  ik_set_garbage_collector([] { garbage.clear(); });
  for (int i = 0; i < 100; ++i) garbage.push_back(on_the_gpu(1 + i % 3, i));
  EXPECT_EQ(garbage.back().read()[0], 99);
  EXPECT_GT(counts().failed_allocations, 10);
}

TEST_F(GpuMemory, CollectingAWrappedArrayWritesItBack) {
  if (ran_in_child(with_mebibytes(8))) return;
  std::vector<int> mine(6 * ints_in_a_mebibyte);
  fill.launch(1, 5, garbage.emplace_back(Ints::wrap(mine)));
  ik_set_garbage_collector([] { garbage.clear(); });
  on_the_gpu(4);
  EXPECT_EQ(mine[0], 5);
}

TEST_F(GpuMemory, ThePoolStaysNearThePeakAndCanBeEmptied) {
  if (ran_in_child()) return;
  for (std::size_t mebibytes = 1; mebibytes <= 16; ++mebibytes) {
    on_the_gpu(mebibytes);
    EXPECT_LE(counts().allocated_bytes, (mebibytes + 16) * mebibyte);
  }
  ik::trim_memory();
  EXPECT_EQ(counts().allocated_bytes, 0);
}

TEST_F(GpuMemory, ThePublicCountersAgreeWithTheDriver) {
  if (ran_in_child()) return;
  const Ints x{1, 2};
  Ints y{3, 4};
  for (int i = 0; i < 100; ++i) add.launch(2, x, y);
  EXPECT_THAT(y.to_vector(), ElementsAre(103, 204));
  EXPECT_EQ(counts().uploads, 2);
  EXPECT_EQ(counts().downloads, 1);
  EXPECT_EQ(ik::copy_counts().uploads, 2);
  EXPECT_EQ(ik::copy_counts().downloads, 1);
}

TEST_F(GpuMemory, DataMovesBetweenTwoGpus) {
  if (ran_in_child({{"FAKE_CUDA_GPUS", "9.0,8.0"}})) return;
  const ik::Device first("cuda:0"), second("cuda:1");
  const Ints x{1, 1};
  Ints y(2);
  for (int round = 0; round < 2; ++round) {
    add.launch_on(first, 2, x, y);
    scale.launch_on(second, 1, 10, y);
    add.launch_on(second, 2, x, y);
  }
  EXPECT_THAT(y.to_vector(), ElementsAre(121, 4));
  EXPECT_EQ(x.copy_counts().uploads, 2);
  EXPECT_EQ(y.copy_counts().uploads, 3);
  EXPECT_EQ(y.copy_counts().downloads, 4);
}

}  // namespace

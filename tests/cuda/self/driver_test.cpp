// The fake driver must refuse what the real one does.
#include <gmock/gmock.h>

#include "cuda/driver/api.hpp"
#include "cuda/emulator/fault.hpp"

namespace fake_cuda {
namespace {

class FakeDriver : public testing::Test {
 protected:
  void SetUp() override {
    void* context = nullptr;
    ASSERT_EQ(cuInit(0), success);
    ASSERT_EQ(cuDevicePrimaryCtxRetain(&context, 0), success);
    ASSERT_EQ(cuCtxPushCurrent_v2(context), success);
  }

  // What the call gives, and then what the driver printed.
  template <class Call>
  static std::pair<int, std::string> outcome_of(Call call) {
    testing::internal::CaptureStderr();
    const int result = call();
    return {result, testing::internal::GetCapturedStderr()};
  }
  static auto refused(int result, const std::string& message) {
    return testing::Pair(result, testing::HasSubstr(message));
  }

  void TearDown() override {
    outcome_of([] { return cuCtxPopCurrent_v2(nullptr); });
  }

  std::uint64_t address = 0;
};

TEST_F(FakeDriver, NeedsACurrentContext) {
  ASSERT_EQ(cuCtxPopCurrent_v2(nullptr), success);
  EXPECT_THAT(outcome_of([&] { return cuMemAlloc_v2(&address, 4); }),
              refused(invalid_context, "fake CUDA: cuMemAlloc_v2: no context is current"));
}

TEST_F(FakeDriver, CopiesOnlyWhenTheHostWaits) {
  unsigned char byte = 0;
  ASSERT_EQ(cuMemAlloc_v2(&address, 1), success);
  ASSERT_EQ(cuMemsetD8Async(address, 7, 1, nullptr), success);
  ASSERT_EQ(cuMemcpyDtoHAsync_v2(&byte, address, 1, nullptr), success);
  EXPECT_EQ(byte, 0);
  ASSERT_EQ(cuStreamSynchronize(nullptr), success);
  EXPECT_EQ(byte, 7);
}

TEST_F(FakeDriver, RefusesMemoryThatIsNotAllocated) {
  ASSERT_EQ(cuMemAlloc_v2(&address, 4), success);
  EXPECT_THAT(outcome_of([&] { return cuMemsetD8Async(address, 0, 5, nullptr); }),
              refused(illegal_address, "outside"));
  ASSERT_EQ(cuMemFree_v2(address), success);
  EXPECT_THAT(outcome_of([&] { return cuMemFree_v2(address); }), refused(illegal_address, "outside"));
}

TEST_F(FakeDriver, RefusesLaunchesBeyondCudasLimits) {
  void *module = nullptr, *function = nullptr;
  ASSERT_EQ(cuModuleLoadDataEx(&module,
                               ".version 4.0 .target sm_50 .address_size 64 .visible .entry idle() { ret; }",
                               0, nullptr, nullptr),
            success);
  ASSERT_EQ(cuModuleGetFunction(&function, module, "idle"), success);
  const auto launch = [&](unsigned grid_y, unsigned block_x, unsigned block_z) {
    return outcome_of([&] {
      return cuLaunchKernel(function, 1, grid_y, 1, block_x, 1, block_z, 0, nullptr, nullptr, nullptr);
    });
  };
  EXPECT_EQ(launch(1, 16, 64).first, success);
  EXPECT_THAT(launch(65'536, 1, 1), refused(invalid_value, "the grid is beyond"));
  EXPECT_THAT(launch(0, 1, 1), refused(invalid_value, "the grid is beyond"));
  EXPECT_THAT(launch(1, 1, 65), refused(invalid_value, "the block is beyond"));
  EXPECT_THAT(launch(1, 17, 64), refused(invalid_value, "the block is beyond"));
  ASSERT_EQ(cuModuleUnload(module), success);
  EXPECT_THAT(launch(1, 1, 1), refused(invalid_handle, "not loaded"));
}

}  // namespace
}  // namespace fake_cuda

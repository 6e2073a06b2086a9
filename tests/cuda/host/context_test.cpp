// Sharing the driver with the rest of the process.
#include <cstdlib>

#include "cuda/host/fixture.hpp"

namespace {

class Contexts : public OnTheFakeDriver {
 protected:
  static void* current_context() {
    void* context = nullptr;
    EXPECT_EQ(FAKE_DRIVER(cuCtxGetCurrent)(&context), 0);
    return context;
  }

  // Every kind of driver call, and one that fails.
  void use_the_default_gpu(int amount) const {
    Ints y{1, 2};
    add.launch(2, Ints(2), y);
    add_constant(amount).launch(2, y);
    EXPECT_THAT(y.to_vector(), ElementsAre(1 + amount, 2 + amount));
    EXPECT_THAT([&] { fill.launch(1, 0, Ints(1 << 30)); },
                fails_with(IK_ERROR_OUT_OF_MEMORY, "out of memory"));
    ik::trim_memory();
  }
};

TEST_F(Contexts, NoneIsLeftCurrent) {
  if (ran_in_child()) return;
  use_the_default_gpu(1);
  EXPECT_EQ(current_context(), nullptr);
}

TEST_F(Contexts, TheCallersStaysCurrent) {
  if (ran_in_child({{"FAKE_CUDA_GPUS", "9.0,9.0"}})) return;
  ASSERT_EQ(FAKE_DRIVER(cuInit)(0), 0);
  for (const int callers_gpu : {1, 0}) {
    void* callers = nullptr;
    ASSERT_EQ(FAKE_DRIVER(cuDevicePrimaryCtxRetain)(&callers, callers_gpu), 0);
    ASSERT_EQ(FAKE_DRIVER(cuCtxPushCurrent_v2)(callers), 0);
    use_the_default_gpu(1 + callers_gpu);
    EXPECT_EQ(current_context(), callers);
    ASSERT_EQ(FAKE_DRIVER(cuCtxPopCurrent_v2)(nullptr), 0);
    EXPECT_EQ(current_context(), nullptr);
  }
}

TEST_F(Contexts, ALaunchDoesNotWait) {
  if (ran_in_child()) return;
  Ints y{1};
  for (int i = 0; i < 3; ++i) scale.launch(1, 2, y);
  EXPECT_EQ(counts().pending_commands, 3);
  ik::default_device().synchronize();
  EXPECT_EQ(counts().pending_commands, 0);
}

// Made before the driver starts.
std::vector<int> early_memory(4);
Ints early_array(4), early_wrapper = Ints::wrap(early_memory);

TEST_F(Contexts, StaticDestructorsMakeNoDriverCall) {
  if (is_windows) GTEST_SKIP() << "there a driver outlasts a program's static destructors";
  if (ran_in_child()) return;
  fill.launch(4, 1, early_array);
  static std::vector<int> late_memory(4);
  static Ints late_array(4), late_wrapper = Ints::wrap(late_memory);
  static const Kernels late_kernels;
  for (Ints* array : {&early_wrapper, &late_array, &late_wrapper})
    late_kernels.add.launch(4, early_array, *array);
  EXPECT_GT(counts().pending_commands, 0);
  // The last to be registered is the first to run, and the driver complains of any call after it.
  std::atexit(FAKE_DRIVER(fake_cuda_shut_down));
}

}  // namespace

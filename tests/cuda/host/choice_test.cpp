// The best device that works is chosen, and each rejected one has a reason.
#include "cuda/host/fixture.hpp"

namespace {

class Choice : public OnTheFakeDriver {
 protected:
  void expect_to_run_on(const std::string& name) const {
    EXPECT_EQ(ik::default_device().name(), name);
    Ints y{1, 2};
    scale.launch(2, 3, y);
    EXPECT_THAT(y.to_vector(), ElementsAre(3, 6));
  }

  static void expect_rejected(const std::string& name, const std::string& reason) {
    const std::vector<ik::Device> all = ik::all_devices();
    const auto found = std::ranges::find(all, name, &ik::Device::name);
    ASSERT_NE(found, all.end());
    EXPECT_FALSE(found->usable());
    EXPECT_THAT(found->reason(), HasSubstr(reason));
    EXPECT_THAT([&] { const ik::Device named(name); }, fails_with(IK_ERROR_NO_DEVICE, reason));
  }

  void expect_no_gpu(const std::string& reason) const {
    expect_to_run_on("cpu");
    expect_rejected("cuda", reason);
    EXPECT_THAT([] { ik::Device("gpu"); }, fails_with(IK_ERROR_NO_DEVICE, reason));
  }
};

TEST_F(Choice, AGpuComesFirst) {
  if (ran_in_child()) return;
  expect_to_run_on("cuda:0");
  const ik::Device gpu = ik::default_device();
  EXPECT_EQ(gpu.description(), "Fake GPU sm_90, compute capability 9.0, CUDA 12.4");
  EXPECT_EQ(gpu.memory_bytes(), 1 << 30);
  EXPECT_TRUE(gpu.is_gpu() && gpu.same_bits());
  EXPECT_EQ(ik::Device("gpu"), gpu);
  EXPECT_EQ(counts().launches, 1);
}

TEST_F(Choice, AnUnknownFutureGpuWorks) {
  if (ran_in_child({{"FAKE_CUDA_GPUS", "27.3"}, {"FAKE_CUDA_VERSION", "31020"}})) return;
  expect_to_run_on("cuda:0");
}

TEST_F(Choice, TheOldestGpuOnTheOldestDriverWorks) {
  if (ran_in_child({{"FAKE_CUDA_GPUS", "5.0"}, {"FAKE_CUDA_VERSION", "9000"}})) return;
  expect_to_run_on("cuda:0");
}

TEST_F(Choice, GpusThatCannotWorkArePassedOver) {
  if (ran_in_child({{"FAKE_CUDA_GPUS", "3.5,9.0-prohibited,8.6"}})) return;
  expect_to_run_on("cuda:2");
  EXPECT_EQ(ik::Device("cuda").name(), "cuda:2");
  expect_rejected("cuda:0", "it has compute capability 3.5, and Isokern needs 5.0 or later");
  expect_rejected("cuda:1", "its compute mode is set to prohibited");
}

TEST_F(Choice, AGpuThatCannotBeOpenedIsPassedOver) {
  if (ran_in_child({{"FAKE_CUDA_GPUS", "9.0-full,8.6"}}, "no room for a context")) return;
  expect_to_run_on("cuda:1");
  EXPECT_EQ(ik::detail::preferred_device().name(), "cuda:1");
  EXPECT_THAT(ik::Device("cuda:0").reason(),
              HasSubstr("passed over as the default: cannot open the GPU: out of memory"));
  ik::set_default_device("cuda:0");
  EXPECT_THAT([&] { fill.launch(1, 0, Ints(1)); }, fails_with(IK_ERROR_OUT_OF_MEMORY, "cuda:0 is out of"));
}

TEST_F(Choice, TheCpuServesIfNoGpuOpens) {
  if (ran_in_child({{"FAKE_CUDA_GPUS", "9.0-full"}}, "no room for a context")) return;
  expect_to_run_on("cpu");
}

TEST_F(Choice, ListingOpensNoGpu) {
  if (ran_in_child({{"FAKE_CUDA_GPUS", "9.0,9.0"}})) return;
  EXPECT_EQ(ik::detail::preferred_device(), ik::all_devices().front());
  EXPECT_EQ(ik::Device("gpu").name(), "cuda:0");
  EXPECT_EQ(counts(0).contexts, 0);
  expect_to_run_on("cuda:0");
  EXPECT_EQ(counts(0).contexts, 1);
  EXPECT_EQ(counts(1).contexts, 0);
}

TEST_F(Choice, TheCpuServesIfEveryGpuIsTooOld) {
  if (ran_in_child({{"FAKE_CUDA_GPUS", "3.5"}})) return;
  expect_to_run_on("cpu");
  expect_rejected("cuda:0", "compute capability 3.5");
}

TEST_F(Choice, AnOldDriver) {
  if (ran_in_child({{"FAKE_CUDA_VERSION", "8000"}})) return;
  expect_no_gpu("the NVIDIA driver is for CUDA 8.0, and Isokern needs 9.0 or later");
}

TEST_F(Choice, ADriverThatFailsToStart) {
  if (ran_in_child({{"FAKE_CUDA_INIT_ERROR", "803"}})) return;
  expect_no_gpu(
      "cannot start the NVIDIA driver: unsupported display driver combination "
      "(CUDA_ERROR_SYSTEM_DRIVER_MISMATCH)");
}

TEST_F(Choice, ADriverThatCannotNameItsOwnError) {
  if (ran_in_child({{"FAKE_CUDA_INIT_ERROR", "4242"}})) return;
  expect_no_gpu("unknown error (4242)");
}

TEST_F(Choice, ADriverWithNoGpu) {
  if (ran_in_child({{"FAKE_CUDA_GPUS", "none"}})) return;
  expect_no_gpu("no CUDA-capable device is detected");
}

TEST_F(Choice, ADriverThatLacksAFunction) {
  if (ran_in_child({{library_path, INCOMPLETE_CUDA_FOLDER}})) return;
  expect_no_gpu(cuda_driver + " lacks the function cuLaunchKernel");
}

TEST_F(Choice, ADriverThatIsNotALibrary) {
  const TemporaryFolder folder;
  write_file(folder / cuda_driver, "cut short");
  if (ran_in_child({{library_path, folder.path()}})) return;
  expect_no_gpu("there is no NVIDIA driver (");
}

TEST_F(Choice, ADriverInTheCurrentFolderIsNeverLoaded) {
  const TemporaryFolder empty;
  if (ran_in_child({{library_path, empty.path()}})) return;
  std::filesystem::current_path(FAKE_CUDA_FOLDER);
  for (const ik::Device& device : ik::all_devices())
    EXPECT_THAT(device.description(), testing::Not(HasSubstr("Fake")));
}

TEST_F(Choice, AGpuCanBeNamed) {
  if (ran_in_child({{"FAKE_CUDA_GPUS", "9.0,8.0"}, {"ISOKERN_DEVICE", "cuda:1"}})) return;
  expect_to_run_on("cuda:1");
  EXPECT_EQ(counts(0).launches, 0);
  EXPECT_EQ(counts(1).launches, 1);
}

TEST_F(Choice, ANamedGpuIsNeverSilentlyReplaced) {
  if (ran_in_child({{"FAKE_CUDA_GPUS", "3.5,9.0"}, {"ISOKERN_DEVICE", "cuda:0"}})) return;
  Ints y{1, 2};
  EXPECT_THAT([&] { scale.launch(2, 3, y); },
              fails_with(IK_ERROR_NO_DEVICE,
                         "the device \"cuda:0\" is not available (cuda:0: it has compute capability 3.5"));
  ik::set_default_device("cuda:1");
  scale.launch(2, 3, y);
  EXPECT_THAT(y.to_vector(), ElementsAre(3, 6));
}

TEST_F(Choice, AskingForTheCpuOpensNoDriver) {
  if (ran_in_child({{"ISOKERN_DEVICE", "cpu"}})) return;
  expect_to_run_on("cpu");
  ik::trim_memory();
  EXPECT_THAT(scale.show("cuda"), HasSubstr(".entry"));
  EXPECT_FALSE(is_library_loaded(cuda_driver));
  ik::all_devices();
  EXPECT_TRUE(is_library_loaded(cuda_driver));
}

}  // namespace

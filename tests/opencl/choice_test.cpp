// On the fake loader: the best device comes first, and each rejected one has a reason.
#include <cstdlib>

#include "runtime/process.hpp"
#include "support/errors.hpp"

namespace {

using ik::Value;
using ik::View;
using testing::HasSubstr;

// A process starts its drivers once, so each test runs again in one of its own.
bool ran_in_child(const std::optional<std::string>& platforms,
                  const std::string& folder = FAKE_LOADER_FOLDER) {
  if (std::getenv("IS_CHILD") != nullptr) return false;
  const testing::TestInfo& test = *testing::UnitTest::GetInstance()->current_test_info();
  const Outcome outcome =
      run({this_program(), std::string("--gtest_filter=") + test.test_suite_name() + "." + test.name()},
          {{"IS_CHILD", "1"},
           {"ISOKERN_DEVICE", std::nullopt},
           {"FAKE_CUDA_GPUS", "none"},
           {"FAKE_OPENCL_PLATFORMS", platforms},
           {"LD_LIBRARY_PATH", folder + ":" FAKE_CUDA_FOLDER}});
  EXPECT_EQ(outcome.status, 0) << outcome;
  EXPECT_THAT(outcome.output, HasSubstr("PASSED  ] 1 test"));
  return true;
}

void expect_rejected(const std::string& name, const std::string& reason) {
  EXPECT_THAT([&] { const ik::Device named(name); }, fails_with(IK_ERROR_NO_DEVICE, name + ": " + reason));
}

void set_one(View<int> y) { y[0] = 1; }

void expect_the_cpu_to_work() {
  ik::Array<int> y(1);
  ik::Kernel<void(View<int>)>(set_one).launch_on(ik::Device("cpu"), 1, y);
  EXPECT_EQ(y.read()[0], 1);
}

TEST(Choice, ALoaderWithNoPlatforms) {
  if (ran_in_child(std::nullopt)) return;
  expect_rejected("opencl", "the OpenCL loader finds no platform");
  EXPECT_EQ(ik::default_device().name(), "cpu");
}

TEST(Choice, ALoaderThatCannotBeOpened) {
  const TemporaryFolder folder;
  write_file(folder / "libOpenCL.so.1", "not a library");
  if (ran_in_child("g", folder.path())) return;
  expect_rejected("opencl", "there is no OpenCL loader (");
  EXPECT_EQ(ik::default_device().name(), "cpu");
}

TEST(Choice, ALoaderThatLacksAFunction) {
  if (ran_in_child("g", INCOMPLETE_LOADER_FOLDER)) return;
  expect_rejected("opencl", "libOpenCL.so.1 lacks the function clSetKernelArg");
}

TEST(Choice, NothingInTheCurrentFolderIsLoaded) {
  const TemporaryFolder folder;
  if (ran_in_child("g", folder.path())) return;
  const std::string bait = folder / "bait.so";
  std::filesystem::copy_file(FAKE_LOADER_FOLDER "/libOpenCL.so.1", bait);
  std::filesystem::current_path(folder.path());
  for (const char* name : {"libOpenCL.so.1", "libLLVM.so.22.1", "libLLVM-22.so", "cpu.so"})
    std::filesystem::create_symlink(bait, name);
  ik::all_devices();
  EXPECT_FALSE(is_library_loaded(bait));
}

TEST(Choice, AGpuThatDoesNotOpenIsPassedOver) {
  if (ran_in_child("xg")) return;
  EXPECT_EQ(ik::default_device().name(), "opencl:1");
  EXPECT_THAT(ik::Device("opencl:0").reason(), HasSubstr("cannot open the OpenCL device"));
}

TEST(Choice, TheBestDeviceComesFirstWhereverItIsListed) {
  if (ran_in_child("ebocwg")) return;
  const ik::Device best("opencl");
  EXPECT_EQ(best.name(), "opencl:0");
  EXPECT_EQ(best.description(), "Fake GPU, Platform g 1.0");
  EXPECT_TRUE(best.is_gpu() && best.same_bits());
  EXPECT_EQ(best.most_group_items(), 256);
  EXPECT_EQ(ik::default_device(), best);
  EXPECT_THAT(ik::Device("opencl:1").description(), HasSubstr("Platform w"));
  EXPECT_FALSE(ik::Device("opencl:2").is_gpu());
  expect_rejected("opencl:3", "it has OpenCL C 1.1, and Isokern needs 1.2 or later");
  expect_rejected("opencl:4", "the platform \"Platform e\" has no devices");
  expect_rejected("opencl:5", "cannot list the platform's devices: CL_OUT_OF_HOST_MEMORY");
}

TEST(Choice, NeitherACpuNorALesserGpuIsTheDefault) {
  if (ran_in_child("cw")) return;
  EXPECT_EQ(ik::default_device().name(), "cpu");
  const ik::Device lesser("gpu");
  EXPECT_FALSE(lesser.same_bits());
  EXPECT_EQ(lesser.description(), "Fake GPU, Platform w 1.0; lacks f64, f32 subnormals");
}

TEST(Choice, NvidiasDriverGetsNativeWarpsAndFences) {
  if (ran_in_child("n")) return;
  const ik::Kernel kernel = [](View<std::uint32_t> y) {
    y[ik::index()] = ik::shuffle_down(ik::ballot(y[ik::index()] != 0U), 1);
    ik::warp_sync();
    ik::fence();
  };
  for (const char* instruction : {"vote.sync.ballot", "shfl.sync.idx", "bar.warp.sync", "membar.gl"}) {
    EXPECT_THAT(
        [&] { kernel.launch_on(ik::Device("opencl"), ik::groups(1, 64), ik::Array<std::uint32_t>(64)); },
        fails_with(IK_ERROR_DEVICE, instruction));
  }
}

TEST(Refusals, AFailedBuildShowsTheDriversLog) {
  if (ran_in_child("g")) return;
  const ik::Kernel<void(View<int>)> kernel(set_one, {.name = "one"});
  EXPECT_THAT([&] { kernel.launch_on(ik::Device("opencl"), 1, ik::Array<int>(1)); },
              fails_with(IK_ERROR_DEVICE,
                         "cannot compile \"one\" (the driver's log: <source>:1:1: error: this "
                         "driver compiles nothing): CL_BUILD_PROGRAM_FAILURE"));
  expect_the_cpu_to_work();
}

TEST(Refusals, NameWhatTheGpuLacks) {
  if (ran_in_child("g")) return;
  const ik::Device gpu("opencl");
  const ik::Kernel wide = [](View<std::int64_t> y) { ik::atomic_add(y.ref(0), 1); };
  EXPECT_THAT([&] { wide.launch_on(gpu, 1, ik::Array<std::int64_t>(1)); },
              fails_with(IK_ERROR_KERNEL, "uses a 64-bit atomic operation, which this OpenCL device lacks"));

  const ik::Kernel lock = [](View<int> y) {
    ik::loop_while([&] { return ik::atomic_cas(y.ref(0), 0, 1) != 0; }, [] {});
    ik::atomic_store(y.ref(0), 0);
  };
  EXPECT_THAT([&] { lock.launch_on(gpu, 64, ik::Array<int>(1)); },
              testing::AllOf(fails_with(IK_ERROR_KERNEL, "choice_test.cpp:"),
                             fails_with(IK_ERROR_KERNEL, "lockstep")));

  const ik::Kernel deep = [](View<int> y) { y[std::get<0>(ik::local_index<3>())] = 1; };
  EXPECT_THAT([&] { deep.launch_on(gpu, ik::groups({1, 1, 1}, {128, 1, 1}), ik::Array<int>(128)); },
              fails_with(IK_ERROR_ARGUMENT, "a group is 128 items along z, and the device's limit is 64"));
}

}  // namespace

// Choosing a device, and the settings.
#include "runtime/fixture.hpp"

namespace {

class Devices : public WithKernels {
 protected:
  void TearDown() override {
    for (const char* name : {"ISOKERN_DEVICE", "ISOKERN_THREADS"}) ik::configure(name, "");
    Ints y{1, 2};
    scale.launch(2, 2, y);
    EXPECT_THAT(y.to_vector(), ElementsAre(2, 4));
  }
};

auto reports(const std::string& text) {
  return testing::AllOf(testing::Field(&Outcome::status, 1),
                        testing::Field(&Outcome::errors, HasSubstr(text)));
}

TEST_F(Devices, EachIsUsableOrHasAReason) {
  const std::vector<ik::Device> all = ik::all_devices();
  ASSERT_GE(all.size(), 3);
  EXPECT_EQ(all.front().backend(), "cuda");
  EXPECT_EQ(all.back().name(), "interp");
  for (const ik::Device& device : all) {
    if (device.usable()) {
      EXPECT_EQ(ik::Device(device.name()), device);
      EXPECT_NE(device.description(), "");
    } else {
      ASSERT_NE(device.reason(), "") << device.name();
      EXPECT_THAT([&] { ik::Device(device.name()); }, fails_with(IK_ERROR_NO_DEVICE, device.reason()));
      EXPECT_THAT([&] { fill.launch_on(device, 1, 1, Ints(1)); },
                  fails_with(IK_ERROR_NO_DEVICE, device.reason()));
    }
  }
}

TEST_F(Devices, AMissingOneIsAnErrorThatNamesIt) {
  EXPECT_THAT([] { ik::Device("cuda:99"); },
              fails_with(IK_ERROR_NO_DEVICE, "the device \"cuda:99\" is not available (cuda"));
  EXPECT_THAT([] { ik::Device("tpu"); },
              fails_with(IK_ERROR_NO_DEVICE, "there is no device \"tpu\"; the names are gpu, cuda"));
  EXPECT_THAT([] { ik::Device(""); }, fails_with(IK_ERROR_NO_DEVICE, "there is no device \"\""));
}

TEST_F(Devices, TheDefaultCanBeChangedAndPutBack) {
  const ik::Device original = ik::default_device();
  for (const ik::Device& device : ik::devices()) {
    ik::set_default_device(device);
    EXPECT_EQ(ik::default_device(), device);
  }
  ik::configure("ISOKERN_DEVICE", "");
  EXPECT_EQ(ik::default_device(), original);
}

TEST_F(Devices, AFailedChangeLeavesTheDefault) {
  ik::set_default_device("interp");
  EXPECT_THAT([] { ik::set_default_device("cuda:99"); }, fails_with(IK_ERROR_NO_DEVICE, "cuda:99"));
  EXPECT_EQ(ik::default_device().name(), "interp");
}

TEST_F(Devices, BadSettingsAreRefused) {
  EXPECT_THAT([] { ik::configure("ISOKERN_THREAD", "2"); },
              fails_with(IK_ERROR_ARGUMENT, "there is no setting \"ISOKERN_THREAD\"; the settings are"));
  for (const std::string count : {"0", "-1", "two", "2 ", "1025", "99999999999"}) {
    EXPECT_THAT(
        [&] { ik::configure("ISOKERN_THREADS", count); },
        fails_with(IK_ERROR_ARGUMENT, "ISOKERN_THREADS is \"" + count + "\"; it must be from 1 to 1024"));
  }
}

TEST_F(Devices, ASettingCanBeReadBack) {
  std::string value;
  ik::configure("ISOKERN_THREADS", "3");
  EXPECT_EQ(ik_setting("ISOKERN_THREADS", ik::detail::append_to_string, &value), IK_OK);
  ik::configure("ISOKERN_THREADS", "");
  EXPECT_EQ(ik_setting("PATH", ik::detail::append_to_string, &value), IK_ERROR_ARGUMENT);
  EXPECT_EQ(value, "3");
}

TEST_F(Devices, ASettingThatComesTooLateIsRefused) {
  EXPECT_TRUE(ik::Device("interp").usable());
  EXPECT_THAT([] { ik::configure("ISOKERN_LIBLLVM", "libLLVM.so"); },
              fails_with(IK_ERROR_ARGUMENT, "must be set before the first use"));
}

TEST(BadEnvironments, AreErrorsThatNameTheValue) {
  EXPECT_THAT(run_guest("describe", {{"ISOKERN_DEVICE", "tpu"}}), reports("there is no device \"tpu\""));
  EXPECT_THAT(run_guest("describe", {{"ISOKERN_DEVICE", "interp"}, {"ISOKERN_THREADS", "many"}}),
              reports("ISOKERN_THREADS is \"many\""));
  EXPECT_THAT(run_guest("describe", {{"ISOKERN_DEVICE", "cpu"}, {"ISOKERN_CPU_LEVEL", "mmx"}}),
              reports("ISOKERN_CPU_LEVEL is \"mmx\""));
}

TEST(ABareMachine, RunsOnTheInterpreterWithThreadsAndSaysWhy) {
  // The second is a library that opens, but is not libLLVM.
  for (const std::string library : {"/nonexistent/libLLVM.so", "libm.so.6"}) {
    const Outcome outcome = run_guest(
        "describe",
        {{"ISOKERN_DEVICE", "cpu"}, {"ISOKERN_LIBLLVM", library}, {"ISOKERN_THREADS", "3"}, {"PATH", ""}});
    EXPECT_EQ(outcome.status, 0) << outcome;
    EXPECT_THAT(outcome.output, HasSubstr("cpu runs on interp\n"));
    EXPECT_THAT(outcome.output, HasSubstr("served by interp, because " +
                                          (is_windows ? "libLLVM is not used on this system"
                                                      : "ISOKERN_LIBLLVM cannot be used (" + library)));
    EXPECT_THAT(outcome.output, HasSubstr("right results, with 2 workers\n"));
  }
}

TEST(OneThread, StartsNoWorkers) {
  EXPECT_THAT(run_guest("describe", {{"ISOKERN_DEVICE", "interp"}, {"ISOKERN_THREADS", "1"}}).output,
              HasSubstr("right results, with 0 workers\n"));
}

}  // namespace

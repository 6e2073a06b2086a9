#include <nlohmann/json.hpp>

#include "cli/command.hpp"
#include "isokern/c/base.h"
#include "support/patterns.hpp"

namespace {

using nlohmann::json;

const Environment old_and_good_gpu{{"FAKE_CUDA_GPUS", "3.5,9.0"}};

TEST(Devices, TheTableHasEachDevicesStateAndReason) {
  EXPECT_THAT(isokern_command({"devices"}, old_and_good_gpu),
              succeeds_with(matches_pattern(
                  "cuda:0 +rejected +Fake GPU sm_35[^\n]*; it has compute capability 3.5, and Isokern needs "
                  "5.0 or later\n"
                  "cuda:1 +default +Fake GPU sm_90, compute capability 9.0, CUDA 12.4, 1024 MiB\n"
                  "opencl +rejected +[^\n]*OpenCL loader[^\n]*\n"
                  "cpu +usable +[^\n]+\n"
                  "interp +usable +[^\n]+, interpreted\n")));
}

TEST(Devices, ABareMachineIsExplained) {
  const Outcome outcome = isokern_command(
      {"devices"}, {{"FAKE_CUDA_GPUS", "none"}, {"ISOKERN_LIBLLVM", "/nonexistent/libLLVM.so"}});
  EXPECT_THAT(outcome, succeeds_with(has_pattern("cuda +rejected +[^\n]*no CUDA-capable device")));
  EXPECT_THAT(outcome.output, has_pattern("cpu +default +[^\n]*served by interp, because [^\n]*" +
                                          std::string(is_windows ? "not used" : "/nonexistent/libLLVM.so")));
}

TEST(Devices, TheEnvironmentChoosesTheDefault) {
  EXPECT_THAT(isokern_command({"devices"}, {{"ISOKERN_DEVICE", "interp"}}),
              succeeds_with(has_pattern("cuda:0 +usable[^]*interp +default")));
}

TEST(Devices, AnAbsentDefaultIsAnErrorAfterTheList) {
  const Outcome outcome = isokern_command({"devices"}, {{"ISOKERN_DEVICE", "cuda:7"}});
  EXPECT_THAT(outcome, fails_saying("isokern: the device \"cuda:7\" is not available"));
  EXPECT_THAT(outcome.output, has_pattern("cuda:0 +usable"));
}

TEST(Devices, ASettingThatWouldFailEveryLaunchIsAnError) {
  for (const std::string name : {"ISOKERN_THREADS", "ISOKERN_CHECK"}) {
    EXPECT_THAT(isokern_command({"devices"}, {{name, "yes"}}), fails_saying("isokern: " + name));
    EXPECT_THAT(isokern_command({"devices"}, {{name, "1"}}), succeeds_with(HasSubstr("interp")));
  }
}

TEST(Devices, JsonHasEveryField) {
  const Outcome outcome = isokern_command({"devices", "--json"}, old_and_good_gpu);
  ASSERT_THAT(outcome, succeeds_with(testing::_));
  const json document = json::parse(outcome.output);
  EXPECT_EQ(document.at("version"), ik_version());
  const json& devices = document.at("devices");
  ASSERT_EQ(devices.size(), 5);
  EXPECT_EQ(devices[0].at("usable"), false);
  EXPECT_EQ(devices[0].at("reason"), "it has compute capability 3.5, and Isokern needs 5.0 or later");
  EXPECT_EQ(devices[1], json::parse(R"({"name": "cuda:1", "backend": "cuda", "usable": true, "default": true,
      "description": "Fake GPU sm_90, compute capability 9.0, CUDA 12.4", "gpu": true, "same_bits": true,
      "memory_bytes": 1073741824, "group_items": 1024, "shared_bytes": 98304, "reason": ""})"));
  EXPECT_EQ(devices[3].at("name"), "cpu");
  EXPECT_EQ(devices[3].at("gpu"), false);
  EXPECT_EQ(devices[4].at("default"), false);
}

TEST(Devices, JsonSurvivesAnyTextInAReason) {
  if (is_windows) GTEST_SKIP() << "a variable there cannot hold stray bytes";
  const Outcome outcome =
      isokern_command({"devices", "--json"}, {{"ISOKERN_LIBLLVM", "/no \"such\"\\\n数据\xff"}});
  ASSERT_THAT(outcome, succeeds_with(testing::_));
  const json cpu = json::parse(outcome.output).at("devices").at(2);
  EXPECT_EQ(cpu.at("backend"), "interp");
  EXPECT_THAT(cpu.at("reason").get<std::string>(), HasSubstr("/no \"such\"\\\n数据\uFFFD"));
}

}  // namespace

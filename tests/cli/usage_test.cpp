#include "cli/command.hpp"
#include "isokern/c/base.h"

namespace {

TEST(Usage, HelpListsTheCommands) {
  EXPECT_THAT(isokern_command({"--help"}),
              succeeds_with(testing::AllOf(HasSubstr("devices"), HasSubstr("show"))));
  EXPECT_THAT(isokern_command({"show", "--help"}), succeeds_with(HasSubstr("--backend")));
}

TEST(Usage, TheVersionIsTheLibrarys) {
  EXPECT_THAT(isokern_command({"--version"}), succeeds_with(std::string(ik_version()) + "\n"));
}

TEST(Usage, NoCommandGivesTheHelpAndFails) {
  const Outcome outcome = isokern_command({});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.errors, HasSubstr("Usage: isokern"));
}

TEST(Usage, MistakesAreNamedAndNothingRuns) {
  const std::vector<std::pair<std::vector<std::string>, std::string>> mistakes{
      {{"frobnicate"}, "frobnicate"},
      {{"devices", "--jsn"}, "--jsn"},
      {{"devices", "extra"}, "extra"},
      {{"devices", "show", "a.ikm"}, "show"},
      {{"show"}, "module is required"},
      {{"show", "a.ikm", "b.ikm"}, "b.ikm"},
      {{"show", "a.ikm", "--backend"}, "--backend"},
      {{"show", "a.ikm", "--kernel", "scale"}, "--kernel needs --backend or --remarks"},
      {{"show", "a.ikm", "-b", ""}, "--backend: the value is empty"},
      {{"show", "a.ikm", "-r", "-k", ""}, "--kernel: the value is empty"},
      {{"bind", "a.ikm", "-l", "r", "-o", ""}, "--output: the value is empty"},
      {{"bind", "A.H", "-l", "r"}, "A.H is a C header"},
  };
  for (const auto& [arguments, message] : mistakes) {
    const Outcome outcome = isokern_command(arguments);
    EXPECT_THAT(outcome, fails_saying(message));
    EXPECT_EQ(outcome.output, "") << message;
  }
}

TEST(Usage, OutputThatCannotBeWrittenIsAFailure) {
  if (is_windows) GTEST_SKIP() << "there is no /dev/full";
  EXPECT_THAT(run({"/bin/sh", "-c", "exec \"$0\" devices >/dev/full", ISOKERN_COMMAND}),
              fails_saying("isokern: cannot write the output"));
}

}  // namespace

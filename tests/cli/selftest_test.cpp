#include "cli/command.hpp"

namespace {

TEST(Selftest, PassesEachDeviceThatItIsGiven) {
  const Outcome outcome = isokern_command({"selftest", "interp", "cuda"});
  EXPECT_THAT(outcome, succeeds_with(testing::AllOf(HasSubstr("interp keeps the same-bits promise"),
                                                    HasSubstr("cuda:0 keeps the same-bits promise"))));
  EXPECT_THAT(outcome.output, testing::Not(HasSubstr("\ncpu")));
  EXPECT_THAT(isokern_command({"selftest", "metal"}), fails_saying("there is no device \"metal\""));
}

TEST(Selftest, CatchesADeviceThatComputesWrongly) {
  const Outcome outcome = isokern_command({"selftest", "cuda"}, {{"FAKE_CUDA_MISCOMPILE", "1"}});
  EXPECT_THAT(outcome, fails_saying("breaks the same-bits promise"));
  EXPECT_THAT(outcome.output, HasSubstr("f32 arithmetic            FAILED: result "));
  EXPECT_THAT(outcome.output, HasSubstr("integers                  ok"));
}

}  // namespace

// Exit, unloading and fork.
#include "runtime/fixture.hpp"

namespace {

const Environment with_workers{{"ISOKERN_THREADS", "4"}, {"TSAN_OPTIONS", "die_after_fork=0"}};

TEST(Exit, WithGlobalArraysAndAPendingLaunch) {
  EXPECT_EQ(run_guest("leave_globals", with_workers), printed(""));
}

TEST(Exit, FromAnotherThread) { EXPECT_EQ(run_guest("exit_on_a_thread", with_workers), printed("")); }

TEST(Exit, AfterUnloadingAPluginThatUsedTheLibrary) {
#ifdef ISOKERN_STATIC
  GTEST_SKIP() << "a plugin that contains the library stays loaded";
#endif
  for (const char* threads : {"1", "4"}) {
    EXPECT_EQ(run({beside_the_tests("runtime_plugin_host"),
                   beside_the_tests(is_windows ? "runtime_plugin.dll" : "runtime_plugin.so")},
                  {{"ISOKERN_THREADS", threads}}),
              printed("6 in new memory\nunloaded\n6 in pooled memory\nunloaded\n"));
  }
}

#ifndef _WIN32
TEST(Fork, TheChildCanLaunchOnTheCpu) {
  EXPECT_EQ(run_guest("fork_and_use_the_cpu", with_workers), printed("child 6\nparent 10\n"));
}

TEST(Fork, TheChildCanLaunchWhateverOtherThreadsWereDoing) {
  EXPECT_EQ(run_guest("fork_beside_busy_threads", with_workers), printed("every child finished\n"));
}

TEST(Fork, TheChildGetsAnErrorForWhatIsOnlyOnAGpu) {
  if (ik::default_device().memory_bytes() == 0) GTEST_SKIP() << "the device uses the host's memory";
  const std::string name = ik::default_device().name();
  const Outcome outcome = run_guest("fork_and_use_the_gpu", with_workers);
  EXPECT_EQ(outcome.status, 0) << outcome;
  EXPECT_EQ(outcome.errors, "");
  EXPECT_THAT(outcome.output, HasSubstr("read: " + name + " and its memory cannot be used after fork()"));
  EXPECT_THAT(outcome.output, testing::ContainsRegex("launch: [^\n]*" + name + " cannot be used after fork"));
  EXPECT_THAT(outcome.output, testing::EndsWith("the default is now cpu\nparent 2\n"));
}
#endif

}  // namespace

// The host's float mode changes no result, and the library changes none of the host's state.
#include <cfenv>
#include <limits>

#include "runtime/fixture.hpp"
#include "support/float_mode.hpp"

namespace {

constexpr float tiniest = std::numeric_limits<float>::denorm_min();

// Traces, folds, compiles and launches under the mode that `change` sets.
template <class Change, class Function>
std::vector<float> results_after(Change change, Function function, float input) {
  const ik::Array<float> x = repeated<float>({input}, 300'000);
  ik::Array<float> folded(1), loaded(x.size());
  std::optional<SavedFloatMode> original(std::in_place);
  change();
  std::feclearexcept(FE_ALL_EXCEPT);
  const FloatMode changed = FloatMode::current();

  const ik::Kernel of_a_constant = [&](View<float> y) { y[0] = function(Value<float>(input)); };
  const ik::Kernel of_an_array = [&](View<const float> in, View<float> y) {
    y[ik::index()] = function(Value<float>(in[ik::index()]));
  };
  of_a_constant.launch(1, folded);
  of_an_array.launch(x.size(), x, loaded);
  ik::default_device().synchronize();

  const FloatMode after = FloatMode::current();
  original.reset();
  EXPECT_EQ(after.control, changed.control);
  EXPECT_EQ(after.raised & ~FE_INEXACT, 0);
  EXPECT_TRUE(repeats(loaded, {loaded.read()[0]}));
  return {folded.read()[0], loaded.read()[0]};
}

TEST(HostState, FlushingSubnormalsChangesNoResult) {
  EXPECT_THAT(
      results_after(flush_subnormals, [](auto x) { return x * 3.0F + x; }, tiniest), Each(4 * tiniest));
  EXPECT_THAT(results_after(
                  flush_subnormals, [](auto x) { return ik::select(x > 0.0F, 1.0F, 2.0F); }, tiniest),
              Each(1.0F));
}

TEST(HostState, RoundingAnotherWayChangesNoResult) {
  const auto third = [](auto x) { return x / 3.0F; };
  EXPECT_THAT(results_after([] { std::fesetround(FE_DOWNWARD); }, third, 1), Each(0x1.555556p-2F));
  const auto add_a_large_integer = [](auto x) { return x + 16'777'217; };
  EXPECT_THAT(results_after([] { std::fesetround(FE_UPWARD); }, add_a_large_integer, 0), Each(16'777'216.0F));
}

TEST(HostState, TrappingFloatExceptionsRaisesNoSignal) {
  const auto trap = trap_float_exceptions;
  EXPECT_THAT(
      results_after(trap, [](auto x) { return 1.0F / x; }, 0), Each(std::numeric_limits<float>::infinity()));
  EXPECT_THAT(results_after(trap, [](auto x) { return x / x; }, 0), Each(testing::IsNan()));
}

#ifndef _WIN32
TEST(HostState, IsUnchangedByTheFirstLaunch) {
  const TemporaryFolder empty_cache;
  EXPECT_EQ(
      run_guest("compare_host_state", {{"ISOKERN_CACHE_DIR", empty_cache.path()}, {"ISOKERN_THREADS", "4"}}),
      printed("unchanged\n"));
}

TEST(HostState, AGermanLocaleChangesNoGeneratedText) {
  if (ik::default_device().name() != "interp") GTEST_SKIP() << "that run covers every back end";
  const TemporaryFolder locales;
  if (run({"/usr/bin/env", "localedef", "-i", "de_DE", "-f", "ISO-8859-1", locales / "de_DE"}).status != 0)
    GTEST_SKIP() << "localedef cannot make de_DE";
  Outcome expected = run_guest("show_in_the_users_locale", {{"LC_ALL", "C"}});
  ASSERT_THAT(expected.output, testing::AllOf(testing::StartsWith("0.5\n"), HasSubstr(".entry")));
  expected.output[1] = ',';
  // glibc leaks its copy of LOCPATH.
  EXPECT_EQ(run_guest("show_in_the_users_locale",
                      {{"LC_ALL", "de_DE"}, {"LOCPATH", locales.path()}, {"ASAN_OPTIONS", "detect_leaks=0"}}),
            expected);
}

TEST(HostState, WorkersTakeNoneOfTheHostsSignals) {
  EXPECT_EQ(run_guest("block_a_signal", {{"ISOKERN_DEVICE", "interp"}, {"ISOKERN_THREADS", "4"}}),
            printed("the host received it\n"));
}
#endif

}  // namespace

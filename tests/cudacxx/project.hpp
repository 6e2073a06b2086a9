// A user's folder, with an awkward name, in which the compiler runs.
#pragma once

#include <gmock/gmock.h>

#include <set>

#include "runtime/process.hpp"

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Project : public testing::Test {
 protected:
  using Words = std::vector<std::string>;

  Project() {
    std::filesystem::create_directory(folder_ / "mon projet d'été, $(v2)");
    std::filesystem::create_directory(folder_ / "temporary");
    std::filesystem::current_path(folder_ / "mon projet d'été, $(v2)");
  }

  ~Project() override {
    std::filesystem::current_path(before_);
    EXPECT_TRUE(std::filesystem::is_empty(folder_ / "temporary"));
  }

  Outcome cc(Words arguments, Environment changes = {}) const {
    arguments.insert(arguments.begin(), ISOKERN_CC);
    changes.emplace("TMPDIR", folder_ / "temporary");
    return run(arguments, changes);
  }

  // What a program prints.
  static std::string output_of(const std::string& program) {
    const Outcome outcome = run({program}, {{"ISOKERN_DEVICE", "interp"}, {"LD_LIBRARY_PATH", {}}});
    EXPECT_EQ(outcome.status, 0) << outcome;
    return outcome.output;
  }

  static std::set<std::string> files() {
    std::set<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(".")) names.insert(entry.path().filename());
    return names;
  }

 private:
  std::filesystem::path before_ = std::filesystem::current_path();
  TemporaryFolder folder_;
};

MATCHER(succeeds, "") { return arg.status == 0 && arg.errors.empty(); }

MATCHER_P(fails_with, errors, "") {
  return arg.status == 1 && testing::ExplainMatchResult(errors, arg.errors, result_listener);
}

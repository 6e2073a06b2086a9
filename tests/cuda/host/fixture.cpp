#include "cuda/host/fixture.hpp"

#include <cstdlib>

namespace {
constexpr const char* child_mark = "ISOKERN_TEST_CHILD";
}  // namespace

bool OnTheFakeDriver::ran_in_child(Environment changes, const std::string& complaint) const {
  if (std::getenv(child_mark) != nullptr) return false;
  changes.insert({{child_mark, "1"},
                  {library_path, FAKE_CUDA_FOLDER},
                  {"ISOKERN_DEVICE", {}},
                  {"ISOKERN_CACHE_DIR", cache_.path()}});
  const testing::TestInfo& test = *testing::UnitTest::GetInstance()->current_test_info();
  const Outcome child = run(
      {this_program().string(), std::string("--gtest_filter=") + test.test_suite_name() + "." + test.name()},
      changes);
  EXPECT_EQ(child.status, 0) << child;
  EXPECT_THAT(child.output, HasSubstr("[  PASSED  ] 1 test"));
  if (complaint.empty()) {
    EXPECT_EQ(child.errors, "");
  } else {
    EXPECT_THAT(child.errors, HasSubstr(complaint));
  }
  return true;
}

FakeCudaCounts OnTheFakeDriver::counts(int gpu) {
  FakeCudaCounts found{};
  FAKE_DRIVER(fake_cuda_count)(gpu, &found);
  return found;
}

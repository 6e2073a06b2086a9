#include <gmock/gmock.h>

#include "runtime/disk_cache.hpp"
#include "runtime/process.hpp"
#include "runtime/settings.hpp"

namespace {

namespace fs = std::filesystem;
using namespace isokern::runtime;

TEST(Cache, DropsItsOldestFilesPastTheLimit) {
  if (is_windows) GTEST_SKIP() << "files with holes would fill the disk there";
  const TemporaryFolder folder;
  const auto usual = override_setting("ISOKERN_CACHE_DIR", folder.path());
  // Ten of 60 MiB, with the oldest first. It is what a killed writer left.
  std::vector<std::string> files{folder / "notes.txt"};
  for (char digit = '0'; digit <= '9'; ++digit)
    files.push_back(folder / (std::string(64, digit) + (digit == '0' ? ".ikc.1-0.tmp" : ".ikc")));
  auto time = fs::file_time_type::clock::now() - std::chrono::hours(24);
  for (const std::string& file : files) {
    write_file(file, "");
    fs::resize_file(path_of(file), 60 << 20);
    fs::last_write_time(path_of(file), time += std::chrono::hours(1));
  }
  // One store in 16 looks.
  for (int key = 0; key < 300; ++key) store_cached(std::to_string(key), "code");
  std::string left;
  for (const std::string& file : files) left += fs::exists(path_of(file)) ? 'y' : 'n';
  EXPECT_EQ(left, "ynnnnyyyyyy");
  EXPECT_EQ(load_cached("0"), "code");
  override_setting("ISOKERN_CACHE_DIR", usual);
}

}  // namespace

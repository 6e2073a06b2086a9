// The disk cache may save a compilation, and never changes a result.
#include <sys/stat.h>

#include <csignal>
#include <list>

#include "runtime/fixture.hpp"
#include "support/patterns.hpp"

namespace {

namespace fs = std::filesystem;

class Cache : public testing::Test {
 protected:
  void SetUp() override {
    if (ik::default_device().backend() == "interp") GTEST_SKIP() << "interp compiles nothing";
    if (ik::default_device().backend() == "cuda") GTEST_SKIP() << "its driver keeps the cache";
  }

  // The guest adds GUEST_AMOUNT, 1 by default, to 100.
  Outcome compute(Environment changes = {}) const {
    changes.insert({"ISOKERN_CACHE_DIR", folder.path()});
    return run_guest("compute", changes);
  }
  static Outcome compiled(int result = 101) {
    return printed(std::to_string(result) + ", 1 compiled, 0 cached\n");
  }
  static Outcome cached(int result = 101) {
    return printed(std::to_string(result) + ", 0 compiled, 1 cached\n");
  }

  static std::vector<std::string> files_in(const std::string& path) {
    std::vector<std::string> files;
    for (const auto& entry : fs::directory_iterator(path_of(path))) files.push_back(entry.path().string());
    return files;
  }

  std::string make_entry() const {
    EXPECT_EQ(compute(), compiled());
    return files_in(folder.path()).at(0);
  }

  TemporaryFolder folder;
};

TEST_F(Cache, ASecondProcessCompilesNothing) {
  EXPECT_EQ(compute(), compiled());
  EXPECT_EQ(compute(), cached());
}

TEST_F(Cache, SixteenProcessesMayFillItAtOnce) {
  std::list<Process> processes;
  for (int i = 0; i < 16; ++i)
    processes.emplace_back(std::vector<std::string>{beside_the_tests("runtime_guest"), "compute"},
                           Environment{{"ISOKERN_CACHE_DIR", folder / "new"}});
  for (const Process& process : processes) EXPECT_THAT(process.wait(), testing::AnyOf(compiled(), cached()));
  EXPECT_EQ(files_in(folder / "new").size(), 1);
  EXPECT_EQ(compute({{"ISOKERN_CACHE_DIR", folder / "new"}}), cached());
}

TEST_F(Cache, ADamagedEntryIsReplaced) {
  const std::string entry = make_entry();
  const std::string whole = read_file(entry);
  const auto flipped = [&](std::size_t place) {
    return std::string(whole).replace(place, 1, 1, static_cast<char>(whole[place] ^ 1));
  };
  for (const std::string& damaged : {std::string(), whole.substr(0, 10), whole.substr(0, whole.size() - 1),
                                     flipped(0), flipped(whole.size() / 2)}) {
    write_file(entry, damaged);
    EXPECT_EQ(compute(), compiled());
  }
  EXPECT_EQ(compute(), cached());
}

TEST_F(Cache, AnotherKernelsEntryIsNotTaken) {
  const std::string entry = make_entry();
  fs::remove(entry);
  EXPECT_EQ(compute({{"GUEST_AMOUNT", "2"}}), compiled(102));
  fs::rename(files_in(folder.path()).at(0), entry);
  EXPECT_EQ(compute(), compiled());
}

#ifndef _WIN32
TEST_F(Cache, AKilledWriterLeavesNothingThatMatters) {
  if (ik::default_device().backend() == "opencl")
    GTEST_SKIP() << "the driver's own files would meet the limit first";
  const Outcome killed = run_guest("die_while_writing", {{"ISOKERN_CACHE_DIR", folder.path()}});
  ASSERT_EQ(killed.status, 128 + SIGXFSZ) << killed;
  ASSERT_EQ(files_in(folder.path()).size(), 1);
  EXPECT_EQ(compute(), compiled());
  EXPECT_EQ(compute(), cached());
}

TEST_F(Cache, AFullDiskIsNoError) {
  if (ik::default_device().backend() == "opencl")
    GTEST_SKIP() << "the driver's own files would meet the limit first";
  EXPECT_EQ(run_guest("fail_to_write", {{"ISOKERN_CACHE_DIR", folder.path()}}), compiled());
  EXPECT_THAT(files_in(folder.path()), testing::IsEmpty());
}

TEST_F(Cache, AReadOnlyFolderStillServes) {
  make_entry();
  fs::permissions(folder.path(), fs::perms::owner_read | fs::perms::owner_exec);
  EXPECT_EQ(compute(), cached());
  EXPECT_EQ(compute({{"GUEST_AMOUNT", "2"}}), compiled(102));
}

TEST_F(Cache, ThingsOfTheWrongKindAreNoError) {
  const std::string entry = make_entry();
  EXPECT_EQ(compute({{"ISOKERN_CACHE_DIR", entry}}), compiled());
  fs::remove(entry);
  ASSERT_EQ(mkfifo(entry.c_str(), 0600), 0);
  EXPECT_EQ(compute(), compiled());
}

TEST_F(Cache, AFolderThatOthersCanWriteIsNotTrusted) {
  make_entry();
  fs::permissions(folder.path(), fs::perms::all);
  EXPECT_EQ(compute(), compiled());
}

TEST_F(Cache, ANewFolderIsPrivateHoweverItIsSpelt) {
  for (const std::string name : {"a/b c/数据", "slash/"}) {
    EXPECT_EQ(compute({{"ISOKERN_CACHE_DIR", folder / name}}), compiled());
    EXPECT_EQ(fs::status(folder / name).permissions(), fs::perms::owner_all) << name;
    EXPECT_EQ(files_in(folder / name).size(), 1);
  }
}

TEST_F(Cache, AnEntryIsPrivateWhateverTheUmask) {
  const mode_t usual = umask(0);
  const std::string entry = make_entry();
  umask(usual);
  EXPECT_EQ(fs::status(entry).permissions(), fs::perms::owner_read | fs::perms::owner_write);
}

TEST_F(Cache, LivesInTheUsersFolderOrNowhere) {
  Environment unset{{"ISOKERN_CACHE_DIR", {}}, {"XDG_CACHE_HOME", {}}, {"HOME", {}}};
  EXPECT_EQ(compute(unset), compiled());
  unset["HOME"] = folder / "home";
  EXPECT_EQ(compute(unset), compiled());
  EXPECT_EQ(files_in(folder / "home/.cache/isokern").size(), 1);
  unset["XDG_CACHE_HOME"] = folder / "xdg";
  EXPECT_EQ(compute(unset), compiled());
  EXPECT_EQ(files_in(folder / "xdg/isokern").size(), 1);
  unset["XDG_CACHE_HOME"] = fs::relative(folder / "relative");
  EXPECT_EQ(compute(unset), cached());
}

#else
TEST_F(Cache, LivesInTheUsersFolderWhateverItsName) {
  const Environment user{{"ISOKERN_CACHE_DIR", {}}, {"LOCALAPPDATA", folder / "a b/数据"}};
  EXPECT_EQ(compute(user), compiled());
  EXPECT_EQ(files_in(folder / "a b/数据/isokern").size(), 1);
  EXPECT_EQ(compute(user), cached());
}
#endif

// The kernel's name and source position stay the same, as they do when only a helper or a header changes.
TEST_F(Cache, AChangedHelperGivesTheNewResult) {
  EXPECT_EQ(compute(), compiled());
  EXPECT_EQ(compute({{"GUEST_AMOUNT", "2"}}), compiled(102));
  EXPECT_EQ(compute(), cached());
}

TEST_F(Cache, AChangedFloatModeGivesTheNewResult) {
  const Environment here{{"ISOKERN_CACHE_DIR", folder.path()}};
  EXPECT_EQ(run_guest("multiply_add_exact", here), printed("0x0p+0\n"));
  EXPECT_EQ(run_guest("multiply_add_fused", here), printed("0x1p-54\n"));
}

TEST_F(Cache, AnotherProcessorCompilesItsOwn) {
  if (ik::default_device().memory_bytes() != 0) GTEST_SKIP() << "cuda_host_tests has the case for GPUs";
  if (ik::default_device().description().find("baseline") != std::string::npos)
    GTEST_SKIP() << "this processor has one level";
  EXPECT_EQ(compute(), compiled());
  EXPECT_EQ(compute({{"ISOKERN_CPU_LEVEL", "baseline"}}), compiled());
}

#ifndef _WIN32
TEST_F(Cache, AnotherVersionOfTheLibraryCompilesItsOwn) {
#ifdef ISOKERN_STATIC
  GTEST_SKIP() << "the guest cannot replace a static library's ik_version";
#endif
  EXPECT_EQ(compute({{"GUEST_VERSION", "7.0.0"}}), compiled());
  EXPECT_EQ(compute({{"GUEST_VERSION", "7.0.1"}}), compiled());
  EXPECT_EQ(compute({{"GUEST_VERSION", "7.0.0"}}), cached());
}
#endif

TEST(Compilations, AHandfulServeNewScalarsAndLengths) {
  const std::string backend = ik::default_device().backend();
  if (backend == "interp") GTEST_SKIP() << "interp compiles nothing";
  const TemporaryFolder folder;
  const Environment here{{"ISOKERN_CACHE_DIR", folder.path()}};
  EXPECT_THAT(run_guest("vary_arguments", here).output,
              matches_pattern("500500, [1-4] compiled, 0 cached\n"));
  if (backend == "cuda") return;  // its driver keeps the cache
  EXPECT_THAT(run_guest("vary_arguments", here).output,
              matches_pattern("500500, 0 compiled, [1-4] cached\n"));
}

}  // namespace

#include "cli/command.hpp"

namespace {

#ifdef _WIN32

TEST(CudaCompiler, SaysThatItIsForLinux) {
  EXPECT_THAT(isokern_command({"cc", "a.cu"}), fails_saying("CUDA C++ is compiled on Linux"));
}

#else

// A copy of the command, which has no isokern-cc beside it until a test writes one.
class CudaCompiler : public testing::Test {
 protected:
  CudaCompiler() { std::filesystem::copy_file(ISOKERN_COMMAND, folder / "isokern"); }

  Outcome run_copy(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), folder / "isokern");
    return run(arguments, {{"LD_LIBRARY_PATH", ISOKERN_LIBRARY_FOLDER}});
  }

  TemporaryFolder folder;
};

TEST_F(CudaCompiler, SaysHowToGetItIfItIsAbsent) {
  EXPECT_THAT(run_copy({"cc", "a.cu"}), fails_saying("-DISOKERN_BUILD_CUDACXX=ON"));
  EXPECT_THAT(run_copy({"compile", "a.cu"}), fails_saying("-DISOKERN_BUILD_CUDACXX=ON"));
}

TEST_F(CudaCompiler, GetsTheArgumentsUnchangedAndGivesTheStatus) {
  write_file(folder / "isokern-cc", "#!/bin/sh\nprintf '%s|' \"$@\"\nexit 3\n");
  std::filesystem::permissions(folder / "isokern-cc", std::filesystem::perms::owner_all);
  EXPECT_EQ(run_copy({"cc", "--help", "my file.cu", "-O2"}), (Outcome{3, "--help|my file.cu|-O2|", ""}));
  EXPECT_EQ(run_copy({"compile", "k.cu", "-o", "k.ikm"}), (Outcome{3, "--ikm|k.cu|-o|k.ikm|", ""}));
}

#endif

}  // namespace

#include "cli/command.hpp"
#include "isokern/isokern.hpp"
#include "support/patterns.hpp"

namespace {

namespace ik = isokern;

class Show : public testing::Test {
 protected:
  Show() {
    std::filesystem::create_directory(path_of(folder / "my 数据"));
    kernel.module().save(path_of(path));
  }

  const ik::Kernel<void(ik::View<float>)> kernel{[](ik::View<float> y) { y[ik::index()] *= 0.25F; },
                                                 {.name = "größe"}};
  const TemporaryFolder folder;
  const std::string path = folder / "my 数据/a kernel.ikm";
};

TEST_F(Show, PrintsTheModule) {
  EXPECT_THAT(isokern_command({"show", path}), succeeds_with(read_file(path)));
}

TEST_F(Show, PrintsEachBackEndsCodeWithNoDevice) {
  const Environment bare{{"FAKE_CUDA_GPUS", "none"}, {"ISOKERN_LIBLLVM", "/nonexistent/libLLVM.so"}};
  for (const auto& [backend, instruction] :
       {std::pair{"cuda", "mul.rn.f32"}, {"opencl", "__kernel"}, {"cpu", "fmul <"}, {"interp", "mul"}}) {
    EXPECT_THAT(isokern_command({"show", path, "--backend", backend}, bare),
                succeeds_with(testing::AllOf(kernel.show(backend), HasSubstr(instruction))));
  }
}

TEST_F(Show, PrintsAllKernelsOrANamedOne) {
  ik::Module(ik::detail::build_module([] {
    for (const char* name : {"first", "second"}) {
      ik::detail::check(ik_build_begin_kernel(name, IK_FLOAT_EXACT));
      ik::detail::Parameter<ik::View<int>>::declare()[0] = 1;
      ik::detail::check(ik_build_end_function(nullptr, 0));
    }
  })).save(path_of(path));
  EXPECT_THAT(isokern_command({"show", path, "-b", "cuda"}),
              succeeds_with(has_pattern("ik_first[^]*ik_second")));
  EXPECT_THAT(isokern_command({"show", path, "-b", "cuda", "-k", "second"}),
              succeeds_with(testing::AllOf(HasSubstr("ik_second"), testing::Not(HasSubstr("ik_first")))));
}

TEST_F(Show, RemarksOnTheLinesThatCostSpeed) {
  const int first = __LINE__;
  const ik::Kernel slow = [](ik::View<const int> places, ik::View<float> y) {
    const auto i = ik::index();
    ik::Value<float> sum = y[ik::max(i - 1, 0)] + y[2 * i];
    sum += y[places[i]];
    for (auto k : ik::range(places[i])) sum += y[k];
    y[8 * i] = sum;
    ik::atomic_add(y[0], sum);
  };
  slow.module().save(path_of(path));
  const auto at = [&](int line) {
    return std::string(__FILE__) + ":" + std::to_string(first + line) + ": kernel \"kernel\" ";
  };
  EXPECT_THAT(
      isokern_command({"show", path, "--remarks"}),
      succeeds_with(
          at(4) +
          "reads elements that may be scattered: a gather on the CPU, and not merged on a GPU unless they "
          "are close\n" +
          at(5) +
          "has a loop that items leave at different times, so each vector or warp waits for its last\n" +
          at(6) +
          "writes elements that are 8 apart in neighbouring items, so their accesses are not merged\n" +
          at(7) + "has an atomic, which is left a scalar loop on the CPU\n"));
  EXPECT_EQ(kernel.remarks(), "");
}

TEST_F(Show, NamesTheChoicesAfterAWrongOne) {
  EXPECT_THAT(isokern_command({"show", path, "-b", "metal"}),
              fails_saying("there is no back end \"metal\"; the back ends are cuda"));
  EXPECT_THAT(isokern_command({"show", path, "-b", "cuda", "-k", "other"}),
              testing::AllOf(fails_saying("\"other\""), fails_saying("größe")));
}

TEST_F(Show, NamesAFileThatItCannotRead) {
  EXPECT_THAT(isokern_command({"show", folder / "no 数据.ikm"}),
              fails_saying("isokern: cannot read " + folder / "no 数据.ikm" + ": No such file"));
  EXPECT_THAT(isokern_command({"show", folder / "my 数据"}), fails_saying("my 数据: Is a directory"));
}

TEST_F(Show, NamesTheFileAndTheCauseOfDamage) {
  const std::string whole = read_file(path);
  const std::vector<std::pair<std::string, std::string>> damages{
      {"", "not an Isokern module"},
      {whole.substr(0, whole.rfind("end module")), "cut short"},
      {std::string(whole).replace(whole.find(" mul "), 5, " add "), "checksum does not match"},
      {"int main() {}\n", "not an Isokern module"},
      {std::string(100'000, '\xff'), path},
      {read_file(ISOKERN_COMMAND), path},
  };
  for (const auto& [text, cause] : damages) {
    write_file(path, text);
    const Outcome outcome = isokern_command({"show", path, "-b", "cuda"});
    EXPECT_THAT(outcome, testing::AllOf(fails_saying("isokern: " + path + ":"), fails_saying(cause)));
    EXPECT_EQ(outcome.output, "");
  }
}

}  // namespace

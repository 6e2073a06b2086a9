// package/bind.sh compiles and runs what this command writes.
#include "cli/command.hpp"
#include "isokern/isokern.hpp"

namespace {

namespace ik = isokern;
using testing::AllOf;
using testing::Not;

class Bind : public testing::Test {
 protected:
  // A module with one kernel of an int and an array, after these lines.
  Outcome bind_after(const std::string& lines, const std::string& first = "isokern module 1\n") const {
    write_file(input,
               first + lines +
                   "kernel \"k\" exact rank 0\n  parameter %n:i32\n  parameter %x:ptr.global void 1 1\n"
                   "  return\nend\nend module\n");
    return isokern_command({"bind", "--lang", "cpp", input, "-o", output});
  }

  const TemporaryFolder folder;
  const std::string input = folder / "my 数据.ikm", output = folder / "größe.hpp";
};

TEST_F(Bind, ATracedKernelKeepsItsViews) {
  ik::Kernel([](ik::Value<bool>, ik::View<const float, 2>, ik::Value<std::int64_t>, ik::View<bool>) {},
             {.name = "class"})
      .module()
      .save(path_of(input));
  EXPECT_THAT(isokern_command({"bind", "-l", "cpp", input}),
              succeeds_with(AllOf(HasSubstr("namespace my_数据 {"), HasSubstr(R"(inline void class_(
    const isokern::Grid& grid,
    bool argument1,
    isokern::binding::View<const float, 2> argument2,
    std::int64_t argument3,
    isokern::binding::View<bool, 1> argument4) {)"))));
}

TEST_F(Bind, NoFolderOrLineEndingReachesTheOutput) {
  ASSERT_THAT(bind_after("file 1 \"k.cu\"\n"), succeeds_with(""));
  const std::string plain = read_file(output);
  for (const char* path : {"/home/a/k.cu", "C:\\5cb\\5ck.cu"}) {
    ASSERT_THAT(bind_after(std::string("file 1 \"") + path + "\"\r\n", "\xef\xbb\xbfisokern module 1\r\n"),
                succeeds_with(""));
    EXPECT_EQ(read_file(output), plain);
  }
}

TEST_F(Bind, NamesStayText) {
  ASSERT_THAT(bind_after(R"(note "kernel" "k"
note "parameter" "a); evil(\22\0a" "i32" "value"
note "parameter" "a evil" "f32" "input"
)"),
              succeeds_with(""));
  EXPECT_THAT(read_file(output),
              AllOf(HasSubstr("launch(grid, a_evil, a_evil_2);"), Not(HasSubstr("evil("))));
}

TEST_F(Bind, TheNamespaceAvoidsTheCLibrary) {
  bind_after("");
  EXPECT_THAT(isokern_command({"bind", "-l", "cpp", input, "-n", "random::time"}),
              succeeds_with(HasSubstr("namespace random_::time {")));
}

TEST_F(Bind, WhatItSkipsIsNamed) {
  const Outcome outcome = bind_after("variable 0 \"v\" writable void 12 4 1\n");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.errors, HasSubstr("isokern: skipped the members of variable \"v\""));
}

TEST_F(Bind, AFailureLeavesTheOldFile) {
  write_file(output, "good");
  const std::string own = is_windows ? "llp64" : "lp64", other = is_windows ? "lp64" : "llp64";
  const std::string pair = "note \"struct\" \"S\" \"8\" \"4\"\n";
  const std::vector<std::pair<std::string, std::string>> faults{
      {"host \"" + other + "\"\n", "the host layout \"" + other + "\", and this host's is \"" + own + '"'},
      {"note \"kernel\" \"k\"\nnote \"unusable\" \"why\"\n", "has no kernel that can be bound"},
      {"note \"kernel\" \"k\"\n", "notes on kernel \"k\" are wrong"},
      {"note \"kernel\" \"k\"\nnote \"parameter\" \"n\" \"f64\" \"value\"\n",
       "notes on kernel \"k\" are wrong"},
      {"note \"parameter\" \"n\" \"i32\" \"value\"\n", "notes on a parameter are wrong"},
      {pair + "note \"member\" \"m\" \"f64\" \"4\"\n", "notes on \"S\" are wrong"},
      {pair + "note \"member\" \"m\" \"#0\" \"0\"\n", "notes on \"S\" are wrong"},
      {pair + "note \"member\" \"m\" \"int); (\" \"0\"\n", "notes on the type"}};
  for (const auto& [lines, message] : faults) {
    const Outcome outcome = bind_after(lines);
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.errors, HasSubstr(message));
  }
  EXPECT_THAT(bind_after("", "isokern module 2\n"),
              fails_saying("format version 2, and this Isokern reads up to 1"));
  EXPECT_EQ(read_file(output), "good");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 2);
}

TEST_F(Bind, MistakesInTheCommandAreNamed) {
  bind_after("");
  EXPECT_THAT(isokern_command({"bind", input}), fails_saying("--lang is required"));
  EXPECT_THAT(isokern_command({"bind", "-l", "cobol", input}), fails_saying("cobol"));
  EXPECT_THAT(isokern_command({"bind", "-l", "cpp", input, "-o", input}),
              fails_saying("would replace the input"));
  EXPECT_THAT(isokern_command({"bind", "-l", "cpp", input, "-o", folder / "no/a.hpp"}),
              fails_saying("cannot write"));
  EXPECT_THAT(isokern_command({"bind", "-l", "cpp", input, "--", "-DA"}),
              fails_saying("only a .cu or .h file is compiled"));
}

}  // namespace

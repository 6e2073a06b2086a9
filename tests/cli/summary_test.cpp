#include <nlohmann/json.hpp>

#include "cli/command.hpp"
#include "isokern/isokern.hpp"
#include "support/errors.hpp"
#include "support/patterns.hpp"

namespace {

class Trace : public testing::Test {
 protected:
  const TemporaryFolder folder;
  const std::string path = folder / "my 数据.json";
};

TEST_F(Trace, HoldsEachLaunchWhileItIsOn) {
  const ik::DeviceScope scope{ik::Device("interp")};
  const ik::Kernel kernel([](ik::View<int> y) { y[ik::index()] += 1; }, {.name = "a \"größe\"\n"});
  ik::Array<int> y(5);
  ik::configure("ISOKERN_TRACE", path);
  for (int round = 0; round < 3; ++round) kernel.launch(5, y);
  ik::configure("ISOKERN_TRACE", "");
  kernel.launch(5, y);

  const nlohmann::json events = nlohmann::json::parse(read_file(path) + "null]");
  ASSERT_EQ(events.size(), 4U);
  EXPECT_EQ(events[2]["name"], "a \"größe\"\n");
  EXPECT_EQ(events[2]["args"], nlohmann::json({{"device", "interp"}, {"items", 5}}));
  EXPECT_GT(events[2]["ts"].get<double>(), events[0]["ts"].get<double>());
  EXPECT_THAT(isokern_command({"summary", path}), succeeds_with(has_pattern(" 3 +launch +interp +a \"")));
}

TEST_F(Trace, GivesCompilationsAndTheReasonForEachCopy) {
  ASSERT_EQ(isokern_command({"selftest", "cuda"}, {{"ISOKERN_TRACE", path}}).status, 0);
  const Outcome outcome = isokern_command({"summary", path});
  for (const char* row : {" compile +cuda:0 ", "[0-9]  upload +cuda:0 +for kernel ",
                          "[0-9]  download +cuda:0 +the host uses it"})
    EXPECT_THAT(outcome, succeeds_with(has_pattern(row)));
}

TEST_F(Trace, IsReadAsPeopleSaveItAndWhileItGrows) {
  const std::string event =
      R"({"cat":"copy","name":"upload","dur":1500,"args":{"device":"cuda:0","bytes":8,"reason":"r"}},)";
  write_file(path, "\xEF\xBB\xBF[\r\n" + event + "\r\n" + event + "\r\n" + event.substr(0, 20));
  EXPECT_THAT(isokern_command({"summary", path}),
              succeeds_with(has_pattern("3.000 +2 +16  upload +cuda:0 +r")));
  write_file(path, "[\n" + event + "\n{}\n");
  EXPECT_THAT(isokern_command({"summary", path}), fails_saying(".json:3: this is not an event"));
  write_file(path, "int main() {}\n");
  EXPECT_THAT(isokern_command({"summary", path}),
              fails_saying(".json:1: this is not a file that ISOKERN_TRACE wrote"));
  EXPECT_THAT(isokern_command({"summary", folder / "none"}), fails_saying("cannot read"));
}

TEST_F(Trace, NamesAFileThatCannotBeWritten) {
  EXPECT_THAT([&] { ik::configure("ISOKERN_TRACE", folder / "no/such"); },
              fails_with(IK_ERROR_FILE, "no/such\", which ISOKERN_TRACE names"));
}

}  // namespace

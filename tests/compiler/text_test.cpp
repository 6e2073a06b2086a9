// The .ikm text: what it keeps, and what it refuses.
#include <fstream>
#include <random>
#include <regex>

#include "ir/tokens.hpp"
#include "platform/files.hpp"
#include "platform/sha256.hpp"
#include "support/errors.hpp"

namespace {

using isokern::ir::Type;
using Sampled = void(ik::Value<float>, ik::View<const float>, ik::View<float>);

std::string sample_text() { return isokern::platform::read_file(SAMPLES "/version1.ikm", 1 << 20); }

std::vector<float> run_sample(const ik::Module& module) {
  ik::Array<float> y(3);
  ik::Kernel<Sampled>(module, "größe").launch(3, 2.0F, ik::Array<float>{1, 2, 3}, y);
  return y.to_vector();
}

// y[i] = a * x[i] + the first i entries of a table, through a function, a loop and a local array.
TEST(StoredModules, Version1StillRuns) {
  EXPECT_THAT(run_sample(ik::Module::load(SAMPLES "/version1.ikm")), testing::ElementsAre(2, 4.5, 6.75));
}

TEST(StoredModules, PrintAsTheyWereParsed) {
  EXPECT_EQ(ik::Module::parse(sample_text()).text(), sample_text());
}

TEST(StoredModules, SurviveEditorsAndOddPaths) {
  const std::string saved =
      "\xef\xbb\xbf# a note\r\n\r\n" + std::regex_replace(sample_text(), std::regex("\n *"), " \r\n\t");
  const std::filesystem::path path = std::filesystem::path(testing::TempDir()) / u8"isokern é 数据.ikm";
  std::ofstream(path, std::ios::binary) << saved;
  const ik::Module module = ik::Module::load(path);
  EXPECT_EQ(module.text(), sample_text());
  module.save(path);
  EXPECT_EQ(run_sample(ik::Module::load(path)), run_sample(module));
  std::filesystem::remove(path);
}

TEST(StoredModules, AreSavedThroughALink) {
  namespace fs = std::filesystem;
  if (fs::path::preferred_separator != '/') GTEST_SKIP() << "on Windows a link takes a privilege";
  const fs::path folder =
      fs::path(testing::TempDir()) / ("isokern " + std::to_string(std::random_device()()));
  fs::create_directory(folder);
  fs::create_symlink("real.ikm", folder / "link.ikm");
  const ik::Module module = ik::Module::parse(sample_text());
  for (const char* target : {"is absent", "is empty"}) {
    module.save(folder / "link.ikm");
    EXPECT_TRUE(fs::is_symlink(folder / "link.ikm")) << "the target " << target;
    EXPECT_EQ(ik::Module::load(folder / "real.ikm").text(), sample_text()) << "the target " << target;
    fs::resize_file(folder / "real.ikm", 0);
  }
  fs::create_symlink("cycle.ikm", folder / "cycle.ikm");
  EXPECT_THAT([&] { module.save(folder / "cycle.ikm"); }, fails_with(IK_ERROR_FILE, "cannot write"));
  fs::remove_all(folder);
}

TEST(StoredModules, AreRefusedWhenCutShort) {
  const std::string text = sample_text();
  for (std::size_t size = 0; size < text.rfind("module") + 6; ++size) {
    ASSERT_THAT([&] { ik::Module::parse(text.substr(0, size), "cut.ikm"); },
                fails_with(IK_ERROR_MODULE, "cut.ikm:"))
        << size;
  }
}

TEST(StoredModules, AreRefusedWithAnyBitFlipped) {
  const std::string text = sample_text();
  std::mt19937 random(1);
  for (std::size_t at = 0; at < text.size(); ++at) {
    std::string damaged = text;
    damaged[at] = static_cast<char>(damaged[at] ^ 1 << random() % 8);
    try {
      EXPECT_EQ(ik::Module::parse(damaged).text(), text) << "byte " << at;
    } catch (const ik::Error& error) {
      ASSERT_EQ(error.status(), IK_ERROR_MODULE) << error.what();
    }
  }
}

TEST(StoredModules, NameWhatIsWrongWithThem) {
  const auto parsing = [](const std::string& text) { return [=] { ik::Module::parse(text, "k.ikm"); }; };
  EXPECT_THAT(parsing("\x7f"
                      "ELF"),
              fails_with(IK_ERROR_MODULE, "k.ikm:1: this is not an Isokern module"));
  EXPECT_THAT(parsing("isokern module 99\n"),
              fails_with(IK_ERROR_MODULE, "format version 99, and this Isokern reads up to 1"));
  EXPECT_THAT(parsing(std::regex_replace(sample_text(), std::regex(" = add "), " = sub ")),
              fails_with(IK_ERROR_MODULE, "its checksum does not match"));
  EXPECT_THAT([] { ik::Module::load("absent.ikm"); }, fails_with(IK_ERROR_FILE, "cannot read absent.ikm"));
}

TEST(StoredModules, GiveKernelsOnlyOfTheRightSignature) {
  const ik::Module module = ik::Module::parse(sample_text());
  using OtherElement = ik::Kernel<void(ik::Value<float>, ik::View<const int>, ik::View<float>)>;
  using ReadOnly = ik::Kernel<void(ik::Value<float>, ik::View<const float>, ik::View<const float>)>;
  EXPECT_THAT([&] { OtherElement(module, "größe"); }, fails_with(IK_ERROR_ARGUMENT, "parameter 2 differs"));
  EXPECT_THAT([&] { ReadOnly(module, "größe"); }, fails_with(IK_ERROR_ARGUMENT, "parameter 3 differs"));
  EXPECT_THAT([&] { ik::Kernel<Sampled>(module, "size"); },
              fails_with(IK_ERROR_ARGUMENT, "no kernel \"size\"; it has \"größe\""));
}

TEST(Names, StayTextInGeneratedCode) {
  const std::string name = "σ\" $ { # \\\n.entry";
  const ik::Kernel kernel([](ik::View<int> out) { out[0] = 1; }, {.name = name});
  EXPECT_THAT(ik::Module::parse(kernel.module().text()).kernel_names(), testing::ElementsAre(name));
  EXPECT_THAT(kernel.show("cuda"), testing::AllOf(testing::Each(testing::Gt(0)),
                                                  testing::HasSubstr(".entry ik______________entry(")));
}

TEST(Constants, KeepTheirBits) {
  std::mt19937_64 random(2);
  for (const Type type : {Type::f32, Type::f64, Type::i8, Type::i64, Type::u64}) {
    for (int i = 0; i < 3000; ++i) {
      const std::uint64_t raw = random();
      const std::uint64_t bits = (i % 3 == 0   ? raw >> raw % 64
                                  : i % 3 == 1 ? ~(raw >> raw % 64)
                                               : raw) &
                                 all_ones(type);
      ASSERT_EQ(parse_constant(type, spell_constant(type, bits)), bits) << spell_constant(type, bits);
    }
  }
  EXPECT_EQ(spell_constant(Type::f32, isokern::ir::to_bits(-0.75F)), "-0x1.8p-1");
  for (const char* inexact : {"0x1.000001p0", "0x1p128", "0.5", "nan:00000001"})
    EXPECT_EQ(parse_constant(Type::f32, inexact), std::nullopt);
}

// The examples of FIPS 180-4.
TEST(Sha256, GivesThePublishedDigests) {
  EXPECT_EQ(isokern::sha256("abc"), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
  EXPECT_EQ(isokern::sha256("abcdbcdecdefdefgefghfghighijhijkijkljklmklmnlmnomnopnopq"),
            "248d6a61d20638b8e5c026930c3e6039a33ce45964ff2167f6ecedd419db06c1");
}

}  // namespace

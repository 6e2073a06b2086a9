#include "platform/text.hpp"
#include "support/errors.hpp"

namespace {

using isokern::format;

// The body starts on line 5, with %n:i32 and %p:ptr.global in scope.
std::string error_of(const std::string& body, const std::string& functions = "") {
  try {
    ik::Module::parse(format("isokern module 1\nkernel \"k\" exact rank 0\nparameter %n:i32\nparameter "
                             "%p:ptr.global i32 4 4\n$\nend\n$end module\n",
                             body, functions),
                      "k.ikm");
  } catch (const ik::Error& error) {
    return error.what();
  }
  return "no error";
}

TEST(Verifier, AcceptsAWellFormedKernel) { EXPECT_EQ(error_of("store %p %n 4\nreturn"), "no error"); }

TEST(Verifier, ChecksTypes) {
  EXPECT_EQ(error_of("%x:f32 = sqrt %n\nreturn"),
            "k.ikm:5: kernel \"k\" uses `sqrt` on (i32) to give f32, which is not defined");
  EXPECT_EQ(error_of("store %p %n 2\nreturn"), "k.ikm:5: kernel \"k\" accesses i32 at the alignment 2");
  EXPECT_EQ(error_of("%x:u8 = constant 256\nreturn"),
            "k.ikm:5: kernel \"k\" has a constant too wide for its type");
  EXPECT_EQ(error_of("%x:f32 = block ^b\nbreak ^b %n\nend\nreturn"),
            "k.ikm:6: kernel \"k\" gives (i32) to `break`, which takes (f32)");
  EXPECT_EQ(error_of("%x:i64 = lane\nreturn"),
            "k.ikm:5: kernel \"k\" uses `lane`, which only the compiler may");
}

TEST(Verifier, ChecksScopesAndJumps) {
  EXPECT_EQ(error_of("block ^b\n%x:i32 = neg %n\nbreak ^b\nend\nstore %p %x 4\nreturn"),
            "k.ikm:9: kernel \"k\" uses a value outside its scope");
  EXPECT_EQ(error_of("%x:i32 = neg %x\nreturn"), "k.ikm:5: kernel \"k\" uses a value outside its scope");
  EXPECT_EQ(error_of("block ^b\nbreak ^b\nend\nbreak ^b"),
            "k.ikm:8: kernel \"k\" jumps to a label that it is not inside");
  EXPECT_EQ(error_of("block ^b\ncontinue ^b\nend\nreturn"),
            "k.ikm:6: kernel \"k\" continues what is not a loop");
  EXPECT_EQ(error_of("return\nreturn"), "k.ikm:5: kernel \"k\" has code after a jump");
  EXPECT_EQ(error_of("store %p %n 4"), "k.ikm:5: kernel \"k\" has a region that does not end in a jump");
}

TEST(Verifier, RefusesRecursion) {
  EXPECT_EQ(error_of("call \"f\"\nreturn",
                     "function \"f\"\ncall \"g\"\nreturn\nend\nfunction \"g\"\ncall \"f\"\nreturn\nend\n"),
            "k.ikm:13: function \"g\" calls \"f\" recursively, which devices cannot do");
  EXPECT_EQ(error_of("call \"f\"\nreturn"), "k.ikm:5: kernel \"k\" calls \"f\", which is not defined");
}

TEST(Verifier, RefusesWhatIsPastTheLimitsWithoutBuildingIt) {
  std::string nested, doubling, chain;
  for (int i = 0; i < 100'000; ++i) nested += "block ^b\n";
  EXPECT_THAT(error_of(nested), testing::HasSubstr("nest more than 128 deep"));
  for (int i = 0; i < 60; ++i)
    doubling += format("function \"f$\"\ncall \"f$\"\ncall \"f$\"\nreturn\nend\n", i, i + 1, i + 1);
  EXPECT_THAT(error_of("return", doubling + "function \"f60\"\nreturn\nend\n"),
              testing::HasSubstr("has more than 500000 instructions"));
  for (int i = 0; i < 5000; ++i) chain += format("function \"f$\"\ncall \"f$\"\nreturn\nend\n", i, i + 1);
  EXPECT_THAT(error_of("return", chain + "function \"f5000\"\nreturn\nend\n"),
              testing::HasSubstr("and calls more than 128 deep"));
  std::string parameters;
  for (int i = 0; i <= 4000; ++i) parameters += format("parameter %p$:u8\n", i);
  EXPECT_THAT(error_of(parameters), testing::HasSubstr("more than 4000 parameters"));
  for (int i = 0; i <= 5000; ++i) chain += format("variable $ \"v$\" writable u8 1 1 1\n", i, i);
  EXPECT_THAT(error_of("return", chain),
              testing::HasSubstr("more than 10000 kernels, functions and variables"));
  EXPECT_THAT(error_of("parameter %s:ptr.parameter void 4096 4\nreturn"),
              testing::HasSubstr("bytes of parameters, and the limit is 4000"));
}

}  // namespace

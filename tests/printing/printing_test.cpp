#include <algorithm>
#include <cstdio>
#include <limits>
#include <thread>

#include "support/errors.hpp"

namespace {

using ik::Value;
using ik::View;
using testing::ElementsAre;

class Printing : public testing::Test {
 protected:
  void SetUp() override { ik_set_print_sink(ik::detail::append_to_string, &text_); }
  void TearDown() override { ik_set_print_sink(nullptr, nullptr); }
  std::string printed() { return std::exchange(text_, ""); }

  // Every set of flags, with and without a width and a precision.
  template <class T>
  void expect_as_in_c(std::string_view letters, const std::vector<T>& values) {
    for (unsigned set = 0; set < 32; ++set) {
      std::string start = "%";
      for (unsigned flag = 0; flag < 5; ++flag) start.append(set >> flag & 1, "-+ #0"[flag]);
      for (const char* size : {"", "12", ".0", "14.3"}) {
        for (const char letter : letters) {
          const std::string format = start + size + letter;
          for (const T value : values) {
            std::array<char, 400> expected{};
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
            ASSERT_GE(std::snprintf(expected.data(), expected.size(), format.c_str(), value), 0);
#pragma GCC diagnostic pop
            ik::printf(format, value);
            ASSERT_EQ(printed(), expected.data()) << format;
          }
        }
      }
    }
  }

 private:
  std::string text_;
};

TEST_F(Printing, FormatsAsCDoes) {
#ifdef __MINGW32__
  GTEST_SKIP() << "MinGW's printf departs from C in a few flags, so it cannot judge";
#endif
  expect_as_in_c<int>("diuxXo", {0, 7, -1, 4096, std::numeric_limits<int>::min()});
  expect_as_in_c<double>(
      "fFeEgGaA", {0.0, -0.0, 0.1, -2.5, 1e-5, 123456789.0, 1e300, std::numeric_limits<double>::infinity()});
}

TEST_F(Printing, SortsByItemAndKeepsEachItemsOrder) {
  const ik::Kernel kernel = [](View<const float> x) {
    const auto i = ik::index();
    ik::when(i % 500 == 0, [&] {
      ik::printf("%d has %g:", i, x[i % 3]);
      for (auto k : ik::range(i / 500)) ik::printf(" %d", k);
      ik::printf("\n");
    });
  };
  kernel.launch(1001, ik::Array<float>{0.5F, -1e-40F, 3});
  EXPECT_EQ(printed(), "0 has 0.5:\n500 has 3: 0\n1000 has -9.99995e-41: 0 1\n");
  kernel.launch(0, ik::Array<float>(3));
  EXPECT_EQ(printed(), "");
}

TEST_F(Printing, TakesAnyIntegerAndKeepsStringsAsText) {
  const ik::Kernel kernel = [](Value<std::int8_t> small, Value<std::uint64_t> large) {
    ik::printf("%d %x %d %lu %d %c [%-5s] %.2s 100%%\n", small, small, large, large, small < 0, 'z', "%d\"",
               std::string("abc"));
  };
  const ik::Kernel<void(Value<std::int8_t>, Value<std::uint64_t>)> loaded(
      ik::Module::parse(kernel.module().text()), "kernel");
  loaded.launch(1, std::int8_t{-2}, UINT64_MAX);
  EXPECT_EQ(printed(), "-2 fe 18446744073709551615 18446744073709551615 1 z [%d\"  ] ab 100%\n");
}

TEST_F(Printing, RefusesAFormatThatDoesNotFit) {
  const auto tracing = [](const char* format) {
    return [format] { const ik::Kernel kernel = [format] { ik::printf(format, ik::index()); }; };
  };
  const std::string place = "printing_test.cpp:" + std::to_string(__LINE__ - 2) + ": kernel \"kernel\" ";
  EXPECT_THAT(tracing("%f"),
              fails_with(IK_ERROR_KERNEL, place + "prints argument 1, of type i64, with \"%f\""));
  EXPECT_THAT(tracing("%n"), fails_with(IK_ERROR_KERNEL, "unknown conversion \"%n\""));
  EXPECT_THAT(tracing("%d %"), fails_with(IK_ERROR_KERNEL, "unknown conversion \"%\""));
  EXPECT_THAT(tracing("%d %d"), fails_with(IK_ERROR_KERNEL, "1 arguments with a format that takes 2"));
  EXPECT_THAT(tracing("%99999999999d"), fails_with(IK_ERROR_KERNEL, "width or precision above 1000"));
  EXPECT_THAT([] { ik::printf("%s", 1); }, fails_with(IK_ERROR_ARGUMENT, "takes a plain string"));
}

TEST_F(Printing, CountsWhatItDropsAndStillFailsAnAssertion) {
  const ik::Kernel kernel = [] {
    for (auto k : ik::range(2000)) ik::printf("%d%d\n", k, k);
    ik::assert_that(ik::index() != 99, "last");
  };
  EXPECT_THAT([&] { kernel.launch(100); }, fails_with(IK_ERROR_KERNEL, "last (work item 99 of 100"));
  const std::string text = printed();
  EXPECT_EQ(std::ranges::count(text, '\n'), 131'072 + 1);
  EXPECT_TRUE(text.ends_with("printed too much; 68928 messages were dropped\n"));
}

TEST_F(Printing, KeepsTheLaunchesOfThreadsApart) {
  const ik::Kernel kernel = [](Value<char> letter) { ik::printf("%c", letter); };
  std::vector<std::thread> threads;
  for (const char letter : {'a', 'b', 'c', 'd'})
    threads.emplace_back([&, letter] { kernel.launch(50, letter); });
  for (std::thread& thread : threads) thread.join();
  const std::string text = printed();
  EXPECT_EQ(text.size(), 200);
  for (const char letter : {'a', 'b', 'c', 'd'})
    EXPECT_THAT(text, testing::HasSubstr(std::string(50, letter)));
}

TEST_F(Printing, WorksInAFunctionWhoseTrapEndsTheItem) {
  const ik::Kernel<void()> kernel(ik::Module::parse(R"(isokern module 1
    message 0 "in %d,"
    message 1 "after"
    function "check"
      parameter %i:i64
      print %i 0
      trap 1
      return
    end
    kernel "k" exact rank 1
      %i:i64 = index 0
      call "check" %i
      print 1
      return
    end
    end module)"),
                                  "k");
  EXPECT_THAT([&] { kernel.launch(2); }, fails_with(IK_ERROR_KERNEL, "assertion: after (work item 0 of 2"));
  EXPECT_EQ(printed(), "in 0,in 1,");
}

TEST(Assertions, EndTheItemAndNameTheFirstThatFailed) {
  const ik::Kernel kernel(
      [](View<const int> in, View<int> out) {
        const auto i = ik::index();
        ik::assert_that(in[i] < 100);
        ik::assert_that(in[i] >= 0, "100% sure");
        out[i] = 1;
      },
      {.name = "check"});
  const std::string expected = "printing_test.cpp:" + std::to_string(__LINE__ - 4) +
                               ": kernel \"check\" failed an assertion: 100% sure (work item 1 of 5, on " +
                               ik::default_device().name() + ")";
  ik::Array<int> out(5);
  EXPECT_THAT(([&] { kernel.launch(5, ik::Array<int>{0, -1, 200, 3, -4}, out); }),
              fails_with(IK_ERROR_KERNEL, expected));
  EXPECT_THAT(out.to_vector(), ElementsAre(1, 0, 0, 1, 0));
  kernel.launch(5, ik::Array<int>(5), out);
  EXPECT_THAT(out.to_vector(), testing::Each(1));
}

TEST(Assertions, NameAnItemOfTwoDimensions) {
  const ik::Kernel kernel = [] {
    const auto [row, column] = ik::index<2>();
    ik::when(row * column == 6, [] { ik::assert_that(false); });
  };
  EXPECT_THAT(([&] { kernel.launch({3, 5}); }), fails_with(IK_ERROR_KERNEL, "(work item (2, 3) of (3, 5)"));
}

TEST(Assertions, LetTheRestOfAGroupPassItsBarrier) {
  const ik::Kernel kernel = [](View<int> out) {
    ik::assert_that(ik::index() != 70);
    ik::barrier();
    out[ik::index()] = 1;
  };
  ik::Array<int> out(128);
  EXPECT_THAT([&] { kernel.launch(ik::groups(2, 64), out); }, fails_with(IK_ERROR_KERNEL, "item 70 of 128"));
  EXPECT_EQ(std::ranges::count(out.to_vector(), 1), 127);
}

TEST(Assertions, ThrowOnTheHost) {
  ik::assert_that(true);
  EXPECT_THAT([] { ik::assert_that(false, "no"); },
              fails_with(IK_ERROR_KERNEL, "the host failed an assertion: no"));
}

}  // namespace

// Each mistake gives an error with its cause and line, and leaves the library working.
#include <optional>

#include "support/each.hpp"

namespace {

class Misuse : public testing::Test {
 protected:
  void TearDown() override {
    const ik::Kernel twice = [](View<int> y) { y[ik::index()] *= 2; };
    ik::Array<int> y{1, 2};
    twice.launch(2, y);
    EXPECT_THAT(y.to_vector(), testing::ElementsAre(2, 4));
  }

  template <class Body>
  static auto tracing(Body body) {
    return [=] { ik::Kernel(body, {.name = "größe"}); };
  }

  static std::string at_line(int line) { return "misuse_test.cpp:" + std::to_string(line) + ": "; }
};

TEST_F(Misuse, AValueOutsideItsKernel) {
  std::optional<Value<int>> escaped;
  const ik::Kernel first = [&](Value<int> x) { escaped.emplace(x); };
  const int line = __LINE__ + 1;
  const auto on_the_host = [&] { return *escaped + 1; };
  EXPECT_THAT(on_the_host,
              fails_with(IK_ERROR_KERNEL, at_line(line) + "a traced value is used outside its kernel"));
  EXPECT_THAT(
      tracing([&](View<int> y) { y[0] = *escaped; }),
      fails_with(IK_ERROR_KERNEL, "kernel \"größe\" uses a traced value that belongs to another kernel"));
}

TEST_F(Misuse, AValueOutsideItsScope) {
  const int line = __LINE__ + 4;
  const auto body = [](View<int> y) {
    std::optional<Value<int>> inner;
    ik::when(y[0] > 0, [&] { inner = y[1] + 1; });
    y[2] = *inner;
  };
  EXPECT_THAT(
      tracing(body),
      fails_with(
          IK_ERROR_KERNEL,
          at_line(line) +
              "kernel \"größe\" uses a traced value outside the branch or loop that made it (near line " +
              std::to_string(line - 1) + ")"));
}

TEST_F(Misuse, APlainJumpOutOfATracedLoop) {
  const auto body = [](View<int> y) {
    for (auto k : ik::range(y.size())) {
      y[k] = 1;
      if (testing::UnitTest::GetInstance() != nullptr) return;
    }
  };
  EXPECT_THAT(tracing(body), fails_with(IK_ERROR_KERNEL, "leaves an ik::range by a plain break or return"));
}

TEST_F(Misuse, ATracedJumpInAPlainLoop) {
  const auto unrolled = [](View<int> y) {
    for (int j = 0; j < 3; ++j) {
      if (ik::break_if(y[j] == 0)) break;
    }
  };
  EXPECT_THAT(tracing(unrolled), fails_with(IK_ERROR_KERNEL, "has a traced jump outside a traced loop"));
  EXPECT_THAT(tracing([&](View<int> y) {
                for ([[maybe_unused]] auto k : ik::range(2)) unrolled(y);
              }),
              fails_with(IK_ERROR_KERNEL, "jumps from inside a plain C++ loop"));
}

TEST_F(Misuse, AnErrorThatTheKernelSwallows) {
  const auto body = [](View<int> y) {
    ik::LocalArray<Value<int>, 4> local;
    EXPECT_THROW(local[4] = 1, ik::Error);
    EXPECT_THROW(y[0] = 1, ik::Error);
  };
  EXPECT_THAT(tracing(body), fails_with(IK_ERROR_KERNEL, "uses element 4 of an array of 4"));
}

TEST_F(Misuse, TheUsersOwnExceptionPassesThrough) {
  const auto body = [](View<int> y) {
    for (auto k : ik::range(3)) ik::when(y[k] > 0, [] { throw std::domain_error("mine"); });
  };
  EXPECT_THROW(tracing(body)(), std::domain_error);
}

TEST_F(Misuse, TooMuchLocalMemory) {
  const auto body = [](View<int> y) {
    ik::LocalArray<Value<double>, 9000> local;
    local[y[0]] = 1;
    y[1] = local[y[2]];
  };
  EXPECT_THAT(tracing(body), fails_with(IK_ERROR_KERNEL, "has more than 65536 bytes of local arrays"));
}

TEST_F(Misuse, ArgumentsThatDoNotFit) {
  const ik::Kernel fill = [](Value<std::uint8_t> byte, View<int, 2> out) {
    const auto [row, column] = ik::index<2>();
    out(row, column) = byte;
  };
  ik::Array<int, 2> out({2, 2});
  const int line = __LINE__ + 1;
  const auto flat = [&] { fill.launch(4, 1, out); };
  EXPECT_THAT(flat, fails_with(IK_ERROR_ARGUMENT, at_line(line) + "cannot launch kernel \"kernel\""));
  EXPECT_THAT(flat, fails_with(IK_ERROR_ARGUMENT, "it takes a grid of rank 2, and was given one of rank 1"));
  EXPECT_THAT([&] { fill.launch(out.shape(), 256, out); },
              fails_with(IK_ERROR_ARGUMENT,
                         "the value 256 does not fit the kernel's parameter, which holds 0 to 255"));
  EXPECT_THAT(([&] { fill.launch({2, -2}, 1, out); }),
              fails_with(IK_ERROR_ARGUMENT, "cannot be negative, but is -2"));
}

}  // namespace

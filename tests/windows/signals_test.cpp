// Fails without keep_wine_handlers.c. The deaths at exit that this prevents are too rare to test for.
#include <gtest/gtest.h>

#include "isokern/isokern.hpp"

namespace {

namespace ik = isokern;

// Linux's own, which a program under Wine can ask for only by a system call.
std::vector<std::uint64_t> signal_handlers() {
  std::vector<std::uint64_t> handlers;
  for (std::uint64_t signal = 1; signal < 32; ++signal) {
    std::array<std::uint64_t, 4> action{};
    std::uint64_t rt_sigaction = 13;
    asm volatile("mov $8, %%r10; syscall"
                 : "+a"(rt_sigaction)
                 : "D"(signal), "S"(nullptr), "d"(action.data())
                 : "rcx", "r10", "r11", "memory");
    handlers.push_back(action[0]);
  }
  return handlers;
}

TEST(Wine, KeepsItsSignalHandlersWhenPoclStartsAndCompiles) {
  const std::vector<std::uint64_t> before = signal_handlers();
  const ik::Kernel fill = [](ik::View<int> out) { out[ik::index()] = 7; };
  ik::Array<int> out(1);
  fill.launch(1, out);
  EXPECT_EQ(out.to_vector()[0], 7);

  const std::vector<std::uint64_t> after = signal_handlers();
  constexpr std::size_t quit = 3;
  EXPECT_NE(before[quit - 1], 0);
  for (std::size_t i = 0; i < before.size(); ++i)
    EXPECT_TRUE(before[i] == 0 || after[i] == before[i]) << "signal " << i + 1;
}

}  // namespace

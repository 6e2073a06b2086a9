#include <gtest/gtest.h>

#include <atomic>
#include <thread>

#include "isokern/isokern.hpp"

namespace {

namespace ik = isokern;

// The exit status decides. Without keep_wine_handlers.c, it is often that of SIGQUIT.
TEST(Exit, EndsThreadsThatAreStillRunning) {
  const ik::Kernel fill = [](ik::View<int> out) { out[ik::index()] = 7; };
  ik::Array<int> out(1);
  fill.launch(1, out);
  EXPECT_EQ(out.to_vector()[0], 7);

  constexpr int threads = 8;
  static std::atomic<int> started = 0;
  for (int i = 0; i < threads; ++i) {
    std::thread([] {
      ++started;
      while (started != 0) {
      }
    }).detach();
  }
  while (started != threads) std::this_thread::yield();
}

}  // namespace

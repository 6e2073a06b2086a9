#pragma once

#include <atomic>
#include <thread>
#include <vector>

inline constexpr int racers = 8;

// Calls `body` with each number below `racers`, on threads that start together.
template <class Body>
void race(Body body) {
  // Not a std::latch, which can lose a wake-up under MinGW.
  std::atomic<int> arrived{0};
  std::vector<std::jthread> threads;
  threads.reserve(racers);
  for (int number = 0; number < racers; ++number) {
    threads.emplace_back([&, number] {
      ++arrived;
      while (arrived != racers) std::this_thread::yield();
      body(number);
    });
  }
}

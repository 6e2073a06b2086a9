#pragma once

#include <latch>
#include <thread>
#include <vector>

inline constexpr int racers = 8;

// Calls `body` with each number below `racers`, on threads that start together.
template <class Body>
void race(Body body) {
  std::latch start(racers);
  std::vector<std::jthread> threads;
  threads.reserve(racers);
  for (int number = 0; number < racers; ++number) {
    threads.emplace_back([&, number] {
      start.arrive_and_wait();
      body(number);
    });
  }
}

#pragma once

#include <algorithm>
#include <chrono>
#include <vector>

// The median of so many runs, after one that is not timed. `before` is never timed.
template <class Run, class Before = void (*)()>
double median_seconds(int runs, Run run, Before before = [] {}) {
  std::vector<double> times;
  for (int i = 0; i <= runs; ++i) {
    before();
    const auto start = std::chrono::steady_clock::now();
    run();
    if (i != 0)
      times.push_back(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  }
  std::ranges::sort(times);
  return times[times.size() / 2];
}

#pragma once

#include <functional>
#include <vector>

#include "harness/options.hpp"

namespace bench {

struct Timed {
  std::function<void()> launch;
  std::function<void()> wait;
};

struct Timing {
  double median = 0;     // seconds a launch
  double variation = 0;  // the standard deviation, over the mean
};

// A repetition is the wall time of a batch of launches and one wait. All contenders' repetitions are shuffled
// together, so that drift in the machine's speed favours none.
std::vector<Timing> time_interleaved(const std::vector<Timed>& contenders, const Options& options,
                                     bool share_cores);

}  // namespace bench

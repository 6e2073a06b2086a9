// American puts on a Cox-Ross-Rubinstein tree. Each item folds its own array of leaves back to the root.
#pragma once

namespace bench::binomial_tree {

constexpr int most_leaves = 128;

struct Job {
  const float *spot, *strike, *years;
  float* price;
  float rate, volatility;
  int steps, count;
};

}  // namespace bench::binomial_tree

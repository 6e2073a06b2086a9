// Sums that keep their rounding error.
#pragma once

namespace isokern::math {

// The number high + low, where low is much the smaller.
template <class F>
struct DoubleWord {  // NOLINT(bugprone-exception-escape): moving a Value copies it
  F high;
  F low;
};

// Knuth's two-sum.
template <class F>
DoubleWord<F> exact_sum(const F& a, const F& b) {
  const F sum = a + b;
  const F from_b = sum - a;
  const F lost_from_a = a - (sum - from_b);
  return {sum, lost_from_a + (b - from_b)};
}

// Dekker's, at half the cost. `large` must be a multiple of the ulp of `small`, as any larger number is.
template <class F>
DoubleWord<F> exact_ordered_sum(const F& large, const F& small) {
  const F sum = large + small;
  return {sum, (large - sum) + small};
}

}  // namespace isokern::math

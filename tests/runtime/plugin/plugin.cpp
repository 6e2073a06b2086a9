// A library with static arrays and kernels, which is unloaded while a launch is pending.
#include <cstdio>

#include "runtime/kernels.hpp"

extern "C" void compute() {
  const Rise allocations(IK_COUNT_ALLOCATIONS);
  static const Kernels kernels;
  static Ints y = filled(300'000, 2);
  kernels.scale.launch(y.size(), 3, y);
  const int result = y.read()[0];
  kernels.scale.launch(y.size(), 3, y);
  std::printf("%d in %s memory\n", result, allocations() == 0 ? "pooled" : "new");
}

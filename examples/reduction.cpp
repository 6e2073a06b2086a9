// Sums random numbers in two launches, and checks the sum on the host.
#include "kernels/reduction.hpp"

#include <cmath>
#include <cstdio>
#include <random>
#include <stdexcept>

using namespace examples::reduction;

int main() try {
  constexpr int groups = values_per_group, length = groups * values_per_group;
  std::mt19937 random;
  std::uniform_real_distribution<float> unit;
  ik::Array<float> values(length), sums(groups), total(1);
  double expected = 0;
  for (float& value : values.overwrite()) {
    value = unit(random);
    expected += value;
  }

  const ik::Kernel kernel = sum_groups;
  kernel.launch(ik::groups(groups, group_size), values, sums);
  kernel.launch(ik::groups(1, group_size), sums, total);

  if (!(std::abs(total.read()[0] / expected - 1) < 1e-5)) throw std::runtime_error("the sum is wrong");
  std::printf("Summed %d numbers on %s.\n", length, ik::default_device().name().c_str());
} catch (const std::exception& error) {
  std::fprintf(stderr, "reduction: %s\n", error.what());
  return 1;
}

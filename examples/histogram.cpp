// Counts random bytes, and checks the counts on the host.
#include "kernels/histogram.hpp"

#include <cstdio>
#include <random>
#include <stdexcept>
#include <vector>

using namespace examples::histogram;

int main() try {
  constexpr int groups = 64, length = groups * bytes_per_group;
  std::mt19937 random;
  ik::Array<std::uint8_t> bytes(length);
  std::vector<std::uint32_t> expected(bins);
  for (std::uint8_t& byte : bytes.overwrite()) {
    byte = static_cast<std::uint8_t>(random());
    ++expected[byte];
  }

  ik::Array<std::uint32_t> totals(bins);  // zeros
  const ik::Kernel kernel = count;
  kernel.launch(ik::groups(groups, group_size), bytes, totals);

  if (totals.to_vector() != expected) throw std::runtime_error("the counts are wrong");
  std::printf("Counted %d bytes on %s.\n", length, ik::default_device().name().c_str());
} catch (const std::exception& error) {
  std::fprintf(stderr, "histogram: %s\n", error.what());
  return 1;
}

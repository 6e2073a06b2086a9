// Smooths a sawtooth of as many samples as the argument says, and prints the first few.
#include <cstdio>
#include <cstdlib>

#include "smooth.h"

int main(int argc, char** argv) {
  std::vector<float> samples(argc > 1 ? std::strtoul(argv[1], nullptr, 10) : 1000);
  for (std::size_t i = 0; i < samples.size(); ++i) samples[i] = static_cast<float>(i % 10);
  const std::vector<float> smoothed = smooth(samples, 5);
  for (std::size_t i = 0; i < 5 && i < smoothed.size(); ++i) std::printf("%.9g\n", smoothed[i]);
}

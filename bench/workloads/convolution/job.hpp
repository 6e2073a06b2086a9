// A 5 by 5 filter over an image of bytes, which comes with a margin. The weights are known only at run time.
#pragma once

#include <cstdint>

namespace bench::convolution {

constexpr int taps = 5, margin = taps - 1;

// In 256ths.
struct Filter {
  std::int8_t weights[taps * taps];
};

struct Job {
  const std::uint8_t* in;  // side + margin square
  std::uint8_t* out;
  Filter filter;
  int side;
};

}  // namespace bench::convolution

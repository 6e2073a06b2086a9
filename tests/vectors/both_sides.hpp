#pragma once

#include "support/each.hpp"

// What the function gives for plain arguments, after checking that it gives the same bits in a kernel.
template <class Function, class... Arguments>
auto on_both_sides(Function function, const Arguments&... arguments) {
  const auto plain = function(arguments...);
  const auto traced = ik::map(function, ik::Array<Arguments>{arguments}...).to_vector()[0];
  using Bytes = std::array<unsigned char, sizeof plain>;
  EXPECT_EQ(std::bit_cast<Bytes>(plain), std::bit_cast<Bytes>(traced));
  return plain;
}

// Compares the floats of two structs.
template <class T>
testing::AssertionResult are_close(const T& found, const T& expected, float tolerance = 1e-6F) {
  using Floats = std::array<float, sizeof(T) / sizeof(float)>;
  const auto a = std::bit_cast<Floats>(found), b = std::bit_cast<Floats>(expected);
  if (std::ranges::equal(a, b, [&](float x, float y) { return std::abs(x - y) <= tolerance; }))
    return testing::AssertionSuccess();
  return testing::AssertionFailure() << testing::PrintToString(a) << ", not " << testing::PrintToString(b);
}

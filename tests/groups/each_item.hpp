#pragma once

#include "support/each.hpp"

// Runs a function of the item's place in its group, in three groups, and compares what it gives.
template <class T = int, class Function, class Expected>
testing::AssertionResult gives(int group_size, Function function, Expected expected) {
  const ik::Kernel kernel = [&](View<T> out) {
    out[ik::index()] = function(ik::cast<int>(ik::local_index()));
  };
  ik::Array<T> out(3 * group_size);
  kernel.launch(ik::groups(3, group_size), out);
  std::vector<T> pattern(group_size);
  for (int item = 0; item < group_size; ++item) pattern[item] = static_cast<T>(expected(item));
  return repeats(out, pattern) << ", in groups of " << group_size;
}

// A kernel's number, as a constant or as read from memory, since folding could hide a fault in either.
struct Given {
  bool is_loaded;
  Value<int> operator()(int n) const {
    return is_loaded ? n + ik::module_variable<int>("zero")[0] : Value<int>(n);
  }
};
inline constexpr std::array<Given, 2> constant_and_loaded{{{false}, {true}}};

inline auto always(int value) {
  return [=](int) { return value; };
}

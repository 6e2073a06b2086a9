#pragma once

#include "ir/module.hpp"

namespace isokern::ir {

// What a function's stores and results depend on. A store to a local array counts only if the array is read.
// A loop with no effect is dead, whether or not it would end.
struct Liveness {
  explicit Liveness(const Function& function);

  std::vector<bool> values;
  std::vector<bool> labels;
  Values local_of;  // for each pointer, the local array that it is an offset from, or 0
};

}  // namespace isokern::ir

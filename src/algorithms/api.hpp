// What the C functions of this folder share.
#pragma once

#include "algorithms/graph.hpp"
#include "isokern/c/algorithms.h"
#include "runtime/devices.hpp"

struct ik_expression {
  isokern::algorithms::Expression value;
};

namespace isokern::algorithms {

// The body of a C function. An error gets the user's line.
ik_status at_position(const ik_position* position, const std::function<void()>& body) noexcept;
// The same, for one that launches. They all go to one device, even if another thread changes the default.
ik_status on_one_device(const ik_position* position, const std::function<void()>& body) noexcept;

Operator checked_operator(const ik_operator* given, const Expression& input);

inline const Expression& existing(const ik_expression* expression) {
  if (expression == nullptr) refuse("the expression is null, or has been moved from");
  return expression->value;
}

inline const ik_array& existing(const ik_array* array) {
  if (array == nullptr) refuse("the array is null, or has been moved from");
  return *array;
}

}  // namespace isokern::algorithms

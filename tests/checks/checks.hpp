// Checks as a front end writes them.
#pragma once

#include <numeric>

#include "support/errors.hpp"

namespace checks {

using ik::Value;
using ik::View;

template <class... Numbers>
void fault(ik_status status, const char* pattern, const Numbers&... numbers) {
  const auto build = [&](const auto&... held) {
    const std::array<ik_print_argument, sizeof...(held)> list{held.get()...};
    ik::detail::check(ik_build_fault(status, pattern, list.data(), list.size()));
  };
  build(ik::detail::PrintArgument(numbers, true)...);
}

inline Value<int> checked(const Value<int>& index, const Value<int>& length) {
  ik::when(!(ik::cast<unsigned>(index) < ik::cast<unsigned>(length)),
           [&] { fault(IK_ERROR_INDEX, "used element %d of %d", index, length); });
  return index;
}

template <class T>
decltype(auto) at(const View<T>& array, const Value<int>& index) {
  return array[checked(index, ik::cast<int>(array.size()))];
}

inline Value<int> divisor(const Value<int>& number) {
  ik::when(number == 0, [] { fault(IK_ERROR_DIVISION, "divided by zero"); });
  return number;
}

inline Value<int> item() { return ik::cast<int>(ik::index()); }

inline std::vector<int> counting(std::size_t count) {
  std::vector<int> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

}  // namespace checks

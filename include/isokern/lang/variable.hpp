// Arrays that belong to a module, and keep their values between launches.
#pragma once

#include "isokern/c/variables.h"
#include "isokern/lang/view.hpp"

namespace isokern {
namespace detail {

template <class T>
constexpr ik_type element_type() {
  if constexpr (Scalar<T>) {
    return stored_type<T>;
  } else {
    return IK_VOID;
  }
}

template <class T>
View<T> declare_variable(const std::string& name, std::size_t length, const T* initial,
                         const ik_position& position) {
  static_assert(std::is_trivially_copyable_v<T>,
                "isokern: a variable holds numbers or trivially copyable structs");
  at(position);
  const ik_module_variable variable{name.c_str(),
                                    element_type<std::remove_const_t<T>>(),
                                    sizeof(T),
                                    alignof(T),
                                    std::is_const_v<T> ? 1 : 0,
                                    length,
                                    initial};
  const ik_value pointer = make(ik_build_module_variable, &variable);
  return {pointer, IK_PTR_GLOBAL, {constant(static_cast<std::int64_t>(length))}};
}

template <class Range, class T>
concept HoldsContiguous = requires(const Range& range) {
  { std::data(range) } -> std::same_as<const T*>;
};

}  // namespace detail

// Starts as zeros, unless another use of the name in this module gives initial values.
template <class T>
View<T> module_variable(const std::string& name, std::size_t length = 1,
                        const ik_position& position = detail::here()) {
  return detail::declare_variable<T>(name, length, nullptr, position);
}
template <class T, detail::HoldsContiguous<T> Range>
View<T> module_variable(const std::string& name, const Range& initial,
                        const ik_position& position = detail::here()) {
  return detail::declare_variable<T>(name, std::size(initial), std::data(initial), position);
}

// The same, but only the host writes it, through Module::variable.
template <class T>
View<const T> constant_variable(const std::string& name, std::size_t length = 1,
                                const ik_position& position = detail::here()) {
  return detail::declare_variable<const T>(name, length, nullptr, position);
}
template <class T, detail::HoldsContiguous<T> Range>
View<const T> constant_variable(const std::string& name, const Range& initial,
                                const ik_position& position = detail::here()) {
  return detail::declare_variable<const T>(name, std::size(initial), std::data(initial), position);
}

}  // namespace isokern

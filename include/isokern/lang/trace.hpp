// Runs a C++ function on traced parameters, and so turns it into a module.
#pragma once

#include <memory>
#include <tuple>

#include "isokern/lang/struct.hpp"

namespace isokern::detail {

using ModuleHandle = std::shared_ptr<ik_module>;

inline void note(std::initializer_list<const char*> fields) {
  check(ik_build_note(fields.begin(), fields.size()));
}

// For `isokern bind`, which finds every other type in the parameter itself.
template <class T>
inline constexpr const char* noted_type = std::is_same_v<std::remove_const_t<T>, bool> ? "bool" : "";

// How a kernel's C++ parameter is passed: the IR parameters that it takes, and how to make it from them.
template <class P>
struct Parameter {
  static_assert(never<P>, "isokern: each parameter of a kernel must be an ik::Value<T> or an ik::View<T>");
};

template <class T>
struct Parameter<Value<T>> {
  static constexpr std::array<ik_parameter, 1> parts() {
    if constexpr (Scalar<T>) {
      return {{{stored_type<T>, IK_VOID, sizeof(T), sizeof(T)}}};
    } else {
      return {{{IK_PTR_PARAMETER, IK_VOID, sizeof(T), alignof(T)}}};
    }
  }

  static Value<T> declare() {
    note({"parameter", "", noted_type<T>, "value"});
    const auto part = parts();
    const ik_value value = make(ik_build_parameter, part.data());
    if constexpr (Scalar<T>) {
      return Value<T>(Computed{convert(value, stored_type<T>, type_of<T>())});
    } else {
      const Value<T> argument(Place{value, IK_PTR_PARAMETER});
      return Value<T>(argument);  // a copy, which the kernel may change
    }
  }
};

template <class T, std::size_t Rank>
struct Parameter<View<T, Rank>> {
  // The pointer, then the extents.
  static constexpr std::array<ik_parameter, 1 + Rank> parts() {
    std::array<ik_parameter, 1 + Rank> all{};
    all.fill({IK_I64, IK_VOID, 8, 8});
    all[0] = {IK_PTR_GLOBAL, IK_VOID, sizeof(T), alignof(T)};
    if constexpr (Scalar<T>) all[0].element = stored_type<std::remove_const_t<T>>;
    return all;
  }

  static View<T, Rank> declare() {
    note({"parameter", "", noted_type<T>, std::is_const_v<T> ? "input" : "array",
          std::array{"1", "2", "3"}[Rank - 1]});
    const auto all = parts();
    const ik_value pointer = make(ik_build_parameter, all.data());
    std::array<ik_value, Rank> extents{};
    for (std::size_t axis = 0; axis < Rank; ++axis) extents[axis] = make(ik_build_parameter, &all[1 + axis]);
    return {pointer, IK_PTR_GLOBAL, extents};
  }
};

// Builds a module from the ik_build_ calls that `fill` makes. It may be called while another is in progress.
template <class Fill>
ModuleHandle build_module(Fill&& fill) {
  check(ik_build_begin_module());
  LoopScope* const outer_loop = std::exchange(LoopScope::innermost(), nullptr);
  try {
    std::forward<Fill>(fill)();
  } catch (...) {
    LoopScope::innermost() = outer_loop;
    ik_build_abandon_module();
    throw;
  }
  LoopScope::innermost() = outer_loop;
  ik_module* module = nullptr;
  check(ik_build_end_module(&module));
  return {module, ik_module_release};
}

inline void begin_kernel(const std::string& name, ik_float_mode mode, const ik_position& position) {
  at(position);
  check(ik_build_begin_kernel(name.c_str(), mode));
  note({"kernel", name.c_str()});
}

template <class... Parameters, class Body>
ModuleHandle trace_kernel(Body& body, const std::string& name, ik_float_mode mode,
                          const ik_position& position) {
  return build_module([&] {
    begin_kernel(name, mode, position);
    // Braces, because they declare the parameters in order.
    std::tuple<Parameters...> parameters{Parameter<Parameters>::declare()...};
    static_assert(std::is_void_v<std::invoke_result_t<Body&, Parameters&...>>,
                  "isokern: a kernel cannot return a value; store it through an ik::View");
    std::apply(body, parameters);
    check(ik_build_end_function(nullptr, 0));
  });
}

}  // namespace isokern::detail

// build.h, with exceptions for statuses.
#pragma once

#include <initializer_list>

#include "isokern/lang/error.hpp"
#include "isokern/lang/scalar.hpp"

namespace isokern::detail {

inline void at(const ik_position& position) { ik_build_position(&position); }

[[noreturn]] inline void fail(const std::string& message) {
  const ik_status status = ik_build_fail(message.c_str());
  throw Error(status, ik_last_error());
}

// Calls a builder function whose last parameter receives a handle.
template <class Function, class... Arguments>
std::uint64_t make(Function function, Arguments... arguments) {
  std::uint64_t handle = 0;
  check(function(arguments..., &handle));
  return handle;
}

inline ik_value emit(const char* operation, ik_type type, std::initializer_list<ik_value> operands,
                     std::initializer_list<std::uint64_t> immediates = {}) {
  return make(ik_build_operation, operation, type, operands.begin(), operands.size(), immediates.begin(),
              immediates.size());
}

template <Scalar T>
ik_value constant(T value) {
  return emit("constant", type_of<T>(), {}, {std::bit_cast<BitsOf<T>>(value)});
}

inline ik_value convert(ik_value value, ik_type from, ik_type to) {
  if (from == to) return value;
  if (to == IK_BOOL) return emit("ne", IK_BOOL, {value, emit("constant", from, {}, {0})});
  return emit("convert", to, {value});
}

// An SSA value that has yet to be wrapped in a Value<T>.
struct Computed {
  ik_value value;
};

// Memory that a Value<T> stands for.
struct Place {
  ik_value pointer = 0;
  ik_type space = IK_VOID;

  Place advanced(ik_value index, std::uint64_t stride) const {
    return {emit("offset", space, {pointer, index}, {stride}), space};
  }
  Place advanced_bytes(std::size_t bytes) const {
    return bytes == 0 ? *this : advanced(constant(static_cast<std::int64_t>(bytes)), 1);
  }
};

// The SSA value of a plain or traced number, converted to T.
template <Scalar T, Number N>
ik_value operand(const N& number) {
  constexpr ik_type from = type_of<ScalarOf<N>>();
  if constexpr (Traced<N>) {
    return convert(number.current(), from, type_of<T>());
  } else {
    return convert(constant(number), from, type_of<T>());
  }
}

// An operation on operands converted to T, in order, that gives an R.
template <Scalar R, Scalar T = R, Number... Operands>
Value<R> apply(const char* operation, const Operands&... operands) {
  return Value<R>(Computed{emit(operation, type_of<R>(), {operand<T>(operands)...})});
}

}  // namespace isokern::detail

// Which C++ types are numbers to a kernel, and how a plain type and its traced twin relate.
#pragma once

#include <bit>
#include <concepts>
#include <cstdint>
#include <type_traits>

#include "isokern/c/build.h"

namespace isokern {

template <class T>
class Value;

template <class T>
concept Scalar = (std::is_integral_v<T> && sizeof(T) <= 8) || std::is_enum_v<T> ||
                 std::same_as<std::remove_cv_t<T>, float> || std::same_as<std::remove_cv_t<T>, double>;

// A traced number: Value<T> or Ref<T>.
template <class T>
concept Traced = requires { typename T::traced_scalar; };

template <class T>
concept Number = Scalar<T> || Traced<T>;

namespace detail {

template <class T>
struct ScalarType : std::remove_cv<T> {};
template <Traced T>
struct ScalarType<T> : std::type_identity<typename T::traced_scalar> {};

template <Scalar T>
constexpr ik_type type_of() {
  if constexpr (std::is_enum_v<T>) {
    return type_of<std::underlying_type_t<T>>();
  } else if constexpr (std::same_as<T, bool>) {
    return IK_BOOL;
  } else if constexpr (std::is_floating_point_v<T>) {
    return sizeof(T) == 4 ? IK_F32 : IK_F64;
  } else if constexpr (std::is_signed_v<T>) {
    return sizeof(T) == 1 ? IK_I8 : sizeof(T) == 2 ? IK_I16 : sizeof(T) == 4 ? IK_I32 : IK_I64;
  } else {
    return sizeof(T) == 1 ? IK_U8 : sizeof(T) == 2 ? IK_U16 : sizeof(T) == 4 ? IK_U32 : IK_U64;
  }
}

// In memory and in arguments a bool is a byte.
template <Scalar T>
inline constexpr ik_type stored_type = type_of<T>() == IK_BOOL ? IK_U8 : type_of<T>();

template <class T>
using BitsOf =
    std::conditional_t<sizeof(T) == 1, std::uint8_t,
                       std::conditional_t<sizeof(T) == 2, std::uint16_t,
                                          std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>>>;

}  // namespace detail

// float, for both float and Value<float>.
template <class T>
using ScalarOf = typename detail::ScalarType<T>::type;

// T on the same side as F: Like<float, int> is int, and Like<Value<float>, int> is Value<int>.
template <class F, class T>
using Like = std::conditional_t<Traced<F>, Value<T>, T>;

template <class T>
concept Integer = Number<T> && std::is_integral_v<ScalarOf<T>>;

namespace detail {

template <class... Operands>
inline constexpr bool any_traced = (Traced<Operands> || ...);

// T, traced if any of the operands is.
template <class T, class... Operands>
using ResultOf = std::conditional_t<any_traced<Operands...>, Value<T>, T>;

template <class... Operands>
using Common = std::common_type_t<ScalarOf<Operands>...>;

// As in <cmath>: float if all are float, else double.
template <class... Operands>
using Real = std::conditional_t<(std::same_as<ScalarOf<Operands>, float> && ...), float, double>;

}  // namespace detail
}  // namespace isokern

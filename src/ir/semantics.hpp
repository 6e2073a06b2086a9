// The one defined result of each arithmetic operation, for the folder and the interpreter. These are written
// without branches, so that loops over them vectorise.
#pragma once

#include <cmath>
#include <limits>

#include "ir/operations.hpp"

namespace isokern::ir::semantics {

template <class T>
concept Float = std::is_floating_point_v<T>;

// The type in which arithmetic on T wraps: narrow integers would be promoted to int, which can overflow.
template <class T>
using Wrapping = std::conditional_t<Float<T>, T, std::common_type_t<UnsignedLike<T>, unsigned>>;

template <class T>
constexpr Wrapping<T> wrapping(T value) {
  return static_cast<Wrapping<T>>(value);
}

template <class T>
constexpr UnsignedLike<T> bits(T value) {
  return std::bit_cast<UnsignedLike<T>>(value);
}

// Whether dividing would trap. Dividing by 1 instead gives the right result for MIN / -1.
template <class T>
constexpr bool division_traps(T a, T b) {
  return b == 0 || (std::is_signed_v<T> && a == std::numeric_limits<T>::min() && b == static_cast<T>(-1));
}

template <class T>
constexpr T high_product(T a, T b) {
  if constexpr (sizeof(T) < 8) {
    using Wide = std::conditional_t<std::is_signed_v<T>, std::int64_t, std::uint64_t>;
    return static_cast<T>(Wide{a} * Wide{b} >> (8 * sizeof(T)));
  } else if constexpr (std::is_signed_v<T>) {
    return static_cast<T>(high_product(bits(a), bits(b)) - (a < 0 ? bits(b) : 0) - (b < 0 ? bits(a) : 0));
  } else {
    const T a0 = a & 0xffffffff, a1 = a >> 32, b0 = b & 0xffffffff, b1 = b >> 32;
    const T carried = a1 * b0 + (a0 * b0 >> 32);
    return a1 * b1 + (carried >> 32) + ((a0 * b1 + (carried & 0xffffffff)) >> 32);
  }
}

template <Op op, class T>
constexpr T unary(T a) {
  if constexpr (op == Op::neg) return static_cast<T>(-wrapping(a));
  if constexpr (op == Op::abs && Float<T>) return std::fabs(a);
  if constexpr (op == Op::abs && !Float<T>) return a > 0 || std::is_unsigned_v<T> ? a : unary<Op::neg>(a);
  if constexpr (op == Op::popcount) return static_cast<T>(std::popcount(bits(a)));
  if constexpr (op == Op::countl_zero) return static_cast<T>(std::countl_zero(bits(a)));
  if constexpr (op == Op::sqrt) return std::sqrt(a);
  if constexpr (op == Op::floor) return std::floor(a);
  if constexpr (op == Op::ceil) return std::ceil(a);
  if constexpr (op == Op::trunc) return std::trunc(a);
  if constexpr (op == Op::rint) return std::nearbyint(a);
}

template <Op op, class T>
constexpr T extreme(T a, T b) {
  const bool take_b = op == Op::min ? b < a : a < b;
  if constexpr (Float<T>) {
    // Equal numbers differ at most in the sign of zero.
    const T tie = std::bit_cast<T>(op == Op::min ? bits(a) | bits(b) : bits(a) & bits(b));
    const T other = (take_b | std::isnan(a)) != 0 ? b : a;
    return a == b ? tie : other;
  } else {
    return take_b ? b : a;
  }
}

template <Op op, class T>
constexpr T binary(T a, T b) {
  constexpr unsigned count_mask = 8 * sizeof(T) - 1;
  if constexpr (op == Op::add) return static_cast<T>(wrapping(a) + wrapping(b));
  if constexpr (op == Op::sub) return static_cast<T>(wrapping(a) - wrapping(b));
  if constexpr (op == Op::mul) return static_cast<T>(wrapping(a) * wrapping(b));
  if constexpr (op == Op::div && Float<T>) return a / b;
  if constexpr (op == Op::div && !Float<T>)
    return b == 0 ? T{0} : division_traps(a, b) ? a : static_cast<T>(a / b);
  if constexpr (op == Op::rem) return b == 0 ? a : division_traps(a, b) ? T{0} : static_cast<T>(a % b);
  if constexpr (op == Op::mul_high) return high_product(a, b);
  if constexpr (op == Op::min || op == Op::max) return extreme<op>(a, b);
  if constexpr (op == Op::bit_and) return static_cast<T>(a & b);
  if constexpr (op == Op::bit_or) return static_cast<T>(a | b);
  if constexpr (op == Op::bit_xor) return static_cast<T>(a ^ b);
  if constexpr (op == Op::shl) return static_cast<T>(wrapping(a) << (bits(b) & count_mask));
  if constexpr (op == Op::shr) return static_cast<T>(a >> (bits(b) & count_mask));
  if constexpr (op == Op::copysign) return std::copysign(a, std::isnan(b) ? T{1} : b);
}

template <Op op, class T>
constexpr std::uint8_t compare(T a, T b) {
  if constexpr (op == Op::eq) return a == b;
  if constexpr (op == Op::ne) return a != b;
  if constexpr (op == Op::lt) return a < b;
  if constexpr (op == Op::le) return a <= b;
}

template <class To, class From>
constexpr To convert(From value) {
  if constexpr (Float<From> && !Float<To>) {
    using Limits = std::numeric_limits<To>;
    constexpr auto low = static_cast<From>(Limits::min());
    constexpr auto past_high = static_cast<From>(To{1} << (Limits::digits - 1)) * 2;
    const From below = value < past_high ? value : From{0};  // NaN too becomes 0
    const auto converted = static_cast<To>(below < low ? low : below);
    return value >= past_high ? Limits::max() : converted;
  } else {
    return static_cast<To>(value);
  }
}

template <class T>
constexpr bool accepts(Op op) {
  return contains(describe(op).types, Float<T> ? Type::f32 : Type::i32);
}

// Calls visit(std::integral_constant<Op, op>()) if `op` is arithmetic.
template <class Visit>
void visit_arithmetic(Op op, Visit&& visit) {
  switch (op) {
#define ISOKERN_ROW(identifier, ...) \
  case Op::identifier: visit(std::integral_constant<Op, Op::identifier>()); break;
    ISOKERN_ARITHMETIC_OPERATIONS(ISOKERN_ROW)
#undef ISOKERN_ROW
    default: break;
  }
}

}  // namespace isokern::ir::semantics

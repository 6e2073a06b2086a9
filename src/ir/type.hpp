#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string_view>
#include <type_traits>

#include "isokern/c/build.h"

namespace isokern::ir {

// The numbers are those of ik_type. Integers carry their sign, so one operation serves both kinds.
enum class Type : std::uint8_t {
  none,
  boolean,
  i8,
  u8,
  i16,
  u16,
  i32,
  u32,
  i64,
  u64,
  f32,
  f64,
  pointer,
  global_pointer,
  shared_pointer,
  private_pointer,
  constant_pointer,
  parameter_pointer,
};
static_assert(static_cast<int>(Type::parameter_pointer) == IK_PTR_PARAMETER);

inline constexpr std::array<std::string_view, 18> type_names{
    "void", "bool", "i8",  "u8",  "i16",        "u16",        "i32",         "u32",          "i64",
    "u64",  "f32",  "f64", "ptr", "ptr.global", "ptr.shared", "ptr.private", "ptr.constant", "ptr.parameter"};

constexpr std::string_view name_of(Type type) { return type_names[static_cast<std::size_t>(type)]; }

constexpr bool is_integer(Type type) { return type >= Type::i8 && type <= Type::u64; }
constexpr bool is_float(Type type) { return type == Type::f32 || type == Type::f64; }
constexpr bool is_number(Type type) { return is_integer(type) || is_float(type); }
constexpr bool is_pointer(Type type) { return type >= Type::pointer; }
constexpr bool is_signed(Type type) {
  return type == Type::i8 || type == Type::i16 || type == Type::i32 || type == Type::i64;
}

// Calls `visit` with a zero of the C++ type that holds a `type`. A bool is a byte, and a pointer 64 bits.
template <class Visit>
constexpr decltype(auto) visit_type(Type type, Visit&& visit) {
  switch (type) {
    case Type::i8: return visit(std::int8_t{});
    case Type::boolean:
    case Type::u8: return visit(std::uint8_t{});
    case Type::i16: return visit(std::int16_t{});
    case Type::u16: return visit(std::uint16_t{});
    case Type::i32: return visit(std::int32_t{});
    case Type::u32: return visit(std::uint32_t{});
    case Type::i64: return visit(std::int64_t{});
    case Type::f32: return visit(float{});
    case Type::f64: return visit(double{});
    default: return visit(std::uint64_t{});
  }
}

constexpr unsigned size_of(Type type) {
  return visit_type(type, [](auto zero) { return unsigned{sizeof zero}; });
}

constexpr unsigned width_of(Type type) { return type == Type::boolean ? 1 : 8 * size_of(type); }

constexpr Type unsigned_of_size(unsigned bytes) {
  return bytes == 1 ? Type::u8 : bytes == 2 ? Type::u16 : bytes == 4 ? Type::u32 : Type::u64;
}

// A constant is its bits, with zeros above its width.
constexpr std::uint64_t all_ones(Type type) { return ~std::uint64_t{0} >> (64 - width_of(type)); }
constexpr std::uint64_t highest(Type integer) { return all_ones(integer) >> (is_signed(integer) ? 1 : 0); }
constexpr std::uint64_t lowest(Type integer) { return is_signed(integer) ? highest(integer) + 1 : 0; }

constexpr std::int64_t sign_extended(Type type, std::uint64_t bits) {
  const unsigned spare = 64 - width_of(type);
  return static_cast<std::int64_t>(bits << spare) >> spare;
}

template <class T>
using UnsignedLike =
    std::conditional_t<sizeof(T) == 1, std::uint8_t,
                       std::conditional_t<sizeof(T) == 2, std::uint16_t,
                                          std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>>>;

template <class T>
constexpr std::uint64_t to_bits(T value) {
  return std::bit_cast<UnsignedLike<T>>(value);
}

template <class T>
constexpr T from_bits(std::uint64_t bits) {
  return std::bit_cast<T>(static_cast<UnsignedLike<T>>(bits));
}

constexpr std::uint64_t round_up(std::uint64_t size, std::uint64_t multiple) {
  return (size + multiple - 1) / multiple * multiple;
}

constexpr std::uint64_t divide_up(std::uint64_t a, std::uint64_t b) { return (a + b - 1) / b; }

}  // namespace isokern::ir

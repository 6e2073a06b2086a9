#pragma once

#include <optional>
#include <string_view>
#include <type_traits>

#include "cuda/emulator/tokens.hpp"

namespace fake_cuda {

struct Type {
  // By the letter that starts the type's name.
  enum Kind : char {
    predicate = 'p',
    untyped = 'b',
    unsigned_integer = 'u',
    signed_integer = 's',
    floating = 'f'
  };

  bool is_integer() const { return kind == unsigned_integer || kind == signed_integer; }
  bool operator==(const Type&) const = default;

  Kind kind;
  unsigned width;
};

template <class T>
inline constexpr Type type_of{std::is_floating_point_v<T> ? Type::floating
                              : std::is_signed_v<T>       ? Type::signed_integer
                                                          : Type::unsigned_integer,
                              8 * sizeof(T)};
template <>
inline constexpr Type type_of<bool>{Type::predicate, 1};

// `name` has no dot.
inline std::optional<Type> parse_type(std::string_view name) {
  if (name == "pred") return type_of<bool>;
  if (name.empty() || std::string_view("busf").find(name[0]) == std::string_view::npos) return std::nullopt;
  const std::uint64_t width = parse_digits(name.substr(1), 10).value_or(0);
  if (width != 8 && width != 16 && width != 32 && width != 64) return std::nullopt;
  return Type{static_cast<Type::Kind>(name[0]), static_cast<unsigned>(width)};
}

}  // namespace fake_cuda

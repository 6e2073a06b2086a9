#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <string>

#include "isokern/lang/error.hpp"

namespace isokern {
namespace detail {

// A size of any integer type, refused if negative, with the user's line.
struct Extent {
  template <std::integral I>
  Extent(I number, const ik_position& where = here())
      : size(static_cast<std::size_t>(number)), position(where) {
    if constexpr (std::is_signed_v<I>) {
      if (number < 0) reject(where, "a size or offset cannot be negative, but is " + std::to_string(number));
    }
  }

  std::size_t size;
  ik_position position;
};

}  // namespace detail

// The extents of an array, slowest first: {rows, columns}.
template <std::size_t Rank>
class Shape {
  static_assert(Rank >= 1 && Rank <= 3, "isokern: a shape has 1, 2 or 3 dimensions");

 public:
  Shape() = default;
  template <std::integral I>
    requires(Rank == 1)
  Shape(I length, const ik_position& position = detail::here())
      : extents_{detail::Extent(length, position).size} {}
  Shape(detail::Extent rows, detail::Extent columns)
    requires(Rank == 2)
      : extents_{rows.size, columns.size} {}
  Shape(detail::Extent planes, detail::Extent rows, detail::Extent columns)
    requires(Rank == 3)
      : extents_{planes.size, rows.size, columns.size} {}

  const std::size_t& operator[](std::size_t axis) const { return extents_.at(axis); }
  std::size_t& operator[](std::size_t axis) { return extents_.at(axis); }
  bool operator==(const Shape&) const = default;

  // The number of elements.
  std::size_t size() const {
    std::size_t product = 1;
    for (const std::size_t extent : extents_) product *= extent;
    return product;
  }

 private:
  std::array<std::size_t, Rank> extents_{};
};

}  // namespace isokern

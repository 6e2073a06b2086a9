// Arrays whose element type and shape are known only at run time.
#pragma once

#include <string>
#include <vector>

#include "ir/type.hpp"
#include "platform/failure.hpp"
#include "platform/text.hpp"
#include "runtime/storage.hpp"

namespace isokern::algorithms {

using ir::Type;
using Types = std::vector<Type>;

template <class... Arguments>
[[noreturn]] void refuse(std::string_view pattern, const Arguments&... arguments) {
  throw Failure(IK_ERROR_ARGUMENT, format(pattern, arguments...));
}

using ir::divide_up;

struct Layout {
  struct Field {
    Type type;
    std::uint32_t offset;
    bool operator==(const Field&) const = default;
  };

  // The fields in order, each at its own alignment.
  static Layout of(const Types& types);
  Types types() const;
  std::uint32_t alignment() const;
  // Throws unless the element is one number. `what` names it.
  Type number_type(std::string_view what) const;
  std::string text() const;
  bool operator==(const Layout&) const = default;

  std::uint32_t size = 0;
  std::vector<Field> fields;
};

// The last axis is always extents[2], and those before the first are 1.
struct Extents {
  static Extents line(std::uint64_t length) { return {1, {1, 1, length}}; }
  std::uint64_t size() const { return extents[0] * extents[1] * extents[2]; }
  std::uint64_t operator[](std::size_t axis) const { return extents[axis]; }
  std::string text() const;
  bool operator==(const Extents&) const = default;

  unsigned rank = 0;
  std::array<std::uint64_t, 3> extents{1, 1, 1};
};

// As in NumPy: axes are matched from the last, and an extent of 1 stretches. Throws, with both shapes.
Extents broadcast(const Extents& a, const Extents& b);

struct TypedArray {
  static TypedArray unspecified(const Layout& layout, std::uint64_t length);
  static TypedArray zeros(const Layout& layout, std::uint64_t length);
  std::uint64_t length() const { return array.size / layout.size; }
  // Waits for the device.
  std::vector<std::int64_t> read_integers() const;

  ik_array array;
  Layout layout;
};

}  // namespace isokern::algorithms

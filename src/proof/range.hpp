// The values that an integer or bool may have.
#pragma once

#include <optional>

#include "ir/type.hpp"

namespace isokern::proof {

// In a type's own order. A signed number has its sign bit flipped, so that all compare as unsigned.
struct Bounds {
  std::uint64_t low = 0, high = 0;
};

// An arc on the circle of a type's bit patterns: `first`, and the `span` that follow it, with `zeros` low
// bits clear. An arc has no sign, so a sum that wraps, or a bitcast, loses nothing. It is never empty.
struct Range {
  // Gives every value if the span is too long. `first` must have those zeros.
  static Range arc(ir::Type type, std::uint64_t first, std::uint64_t span, unsigned zeros = 0);
  static Range whole(ir::Type type, unsigned zeros = 0) { return arc(type, 0, UINT64_MAX, zeros); }
  static Range only(ir::Type type, std::uint64_t bits) { return arc(type, bits, 0); }
  static Range all_but(ir::Type type, std::uint64_t bits) { return arc(type, bits + 1, all_ones(type) - 1); }
  static Range within(ir::Type type, Bounds bounds);

  bool is_single() const { return span == 0; }
  bool is(std::uint64_t bits) const { return span == 0 && first == bits; }
  bool has_zero() const { return ((0 - first) & mask) <= span; }
  bool contains(const Range& other) const;
  Bounds bounds(ir::Type type) const;
  bool operator==(const Range&) const = default;

  std::uint64_t first = 0, span = 0, mask = 0;
  unsigned zeros = 0;
};

// Each may give more than it must. `meet` gives nothing if they have no value in common.
Range join(const Range& a, const Range& b);
std::optional<Range> meet(const Range& a, const Range& b);

// Goes past `grown` to one of a few landmarks, so that a loop's ranges soon stop growing.
Range widen(ir::Type type, const Range& before, const Range& grown);

}  // namespace isokern::proof

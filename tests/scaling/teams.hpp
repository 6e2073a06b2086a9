#pragma once

#include "isokern/scaling.hpp"
#include "support/errors.hpp"

// Each program has its own.
ik::Team team_under_test();

// Of very different sizes, so that almost any other order of adding them shows.
inline ik::Value<float> uneven(ik::Value<std::int64_t> i) {
  const auto hash = ik::cast<std::uint32_t>(i) * 2654435761U;
  return ik::cast<float>(ik::cast<int>(hash) >> (hash >> 7 & 15));
}

// Reads a row on each side, and uses the place and size of the whole.
inline void blur(ik::View<const float, 2> from, ik::View<float, 2> to) {
  const auto [row, column] = ik::index<2>();
  const auto last = from.extent(0) - 1;
  to(row, column) = (from(ik::max(row - 1, 0), column) + from(ik::min(row + 1, last), column)) / 3 +
                    ik::cast<float>(row * ik::grid_size<2>()[0]);
}

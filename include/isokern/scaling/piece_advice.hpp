// Why a piece of a launch lacked an element. The kernel knows only its piece, so the cause is found here.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <string>
#include <vector>

#include "isokern/c/scaling.h"

namespace isokern::detail {

struct ArrayOutline {
  std::size_t size = 0, rows = 0;
  const std::vector<std::size_t>* bounds = nullptr;  // if it is sharded
};

// The rows of a grid, and of each of its groups.
struct GridRows {
  explicit GridRows(const ik_grid& grid)
      : rows(grid.size[grid.rank - 1]), group((std::max)(grid.group[grid.rank - 1], 1U)) {}

  bool match(std::size_t array_rows) const { return (array_rows + group - 1) / group * group == rows; }
  // An array's rows for each row of groups, or 0 if that is no whole number.
  std::size_t proportion(std::size_t array_rows) const {
    const std::size_t groups = rows / group;
    return groups == 0 || match(array_rows) || array_rows % groups != 0 ? 0 : array_rows / groups;
  }

  std::size_t rows, group;
};

// What to add to a launch's error. `followed` is the sharded array by which the grid was cut, or null.
inline std::string piece_advice(const std::string& error, const std::vector<ArrayOutline>& arrays,
                                const GridRows& grid, const std::vector<std::size_t>* followed) {
  const std::size_t end = error.find(", of which its piece of the launch");
  if (end == std::string::npos) return "";
  const auto number_after = [&](const std::string& word) {
    const std::size_t place = error.rfind(word, end);
    return place == std::string::npos ? 0 : std::strtoll(&error[place + word.size()], nullptr, 10);
  };
  const auto element = static_cast<std::size_t>(number_after(" element ")),
             number = static_cast<std::size_t>(number_after(" argument "));
  if (number == 0 || number > arrays.size()) return "";
  const ArrayOutline& array = arrays[number - 1];
  if (element >= array.size) return "; the whole array has " + std::to_string(array.size) + " elements";

  const std::string proportion = std::to_string(grid.proportion(array.rows));
  if (array.bounds == nullptr) {
    if (proportion != "0" && array.rows > grid.rows)
      return "; its " + std::to_string(array.rows) + " rows are cut in proportion to the grid's " +
             std::to_string(grid.rows) + ", so to launch over the first of them, pass a slice";
  } else if (followed != nullptr && *array.bounds != *followed) {
    if (array.rows == followed->back())
      return "; the arrays are sharded in different ways; give them one team and one `multiple`";
    if (proportion != "0")
      return "; to be cut in proportion to the grid, it needs the other arrays' team and {.multiple = " +
             proportion + "}";
  }
  if (error.rfind("wrote element ", end) != std::string::npos) return "";
  return array.bounds == nullptr ? "; see ik::with_halo and ik::whole" : "; see ik::with_halo";
}

}  // namespace isokern::detail

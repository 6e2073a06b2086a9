// What comes before each tile of a scan.
//
// The tiles' totals are level 0 of a tree, and each 32 totals of a level, folded from the left, give one of
// the next. A tile's number, in base 32, says how many totals of each level come before it. No chain runs
// through all the tiles, so one kernel can fill the tree and use it, in the same order as several would.
#pragma once

#include "algorithms/function.hpp"
#include "algorithms/launch.hpp"

namespace isokern::algorithms {

class ScanLevels {
 public:
  static constexpr int count = 6;
  static constexpr std::uint64_t most_tiles = (std::uint64_t{1} << 5 * count) - 1;

  ScanLevels(const Types& types, const Operator& op, std::uint64_t tiles, bool in_one_pass);

  void bind(Launch& launch);
  // For one item of a group.
  void publish(const Index& tile, const Tuple& total) const { write(tile, total); }
  // Between the passes, if there are two.
  void fill_upper_levels() const;
  // Calls `absorb` with each part of what comes before a tile.
  using Parts = std::function<void(const Index& tile, const std::function<void(const Tuple&)>& absorb)>;
  // For all of a group of at least `count` warps. The parts of an odd tile also serve the one before it.
  Parts look_back(const Index& tile) const;

 private:
  void write(const Index& place, const Tuple& total) const;
  Tuple wait_for(const Index& place) const;
  TupleView fold_in_warps(const Index& tile) const;

  Types types_;
  const Operator& op_;
  bool in_one_pass_;
  int words_ = 0;
  std::array<std::uint64_t, count + 1> starts_{};
  TypedArray totals_;
  Launch::ArrayArgument bound_totals_;
  std::array<Launch::IndexArgument, count + 1> bound_starts_;
};

}  // namespace isokern::algorithms

// A group scans one tile: 256 runs of elements, then 16 fans of the runs' totals, then the fans' totals.
//
// Each of those is Sklansky's tree, in which the upper half of every block takes the lower half's total. A
// GPU's item computes a tree in its registers, and `cpu` computes the same one across the lanes of a vector.
#pragma once

#include "algorithms/algorithms.hpp"
#include "algorithms/scan_levels.hpp"

namespace isokern::algorithms {

// Binds its arguments when it is made. The members that follow trace, in their order here, with
// wait_for_group between them.
class TileScanner {
 public:
  static std::uint64_t tile_size(const Types& types);
  static ik_grid grid(std::uint64_t groups);
  static Index group() { return group_index<2>()[1]; }

  TileScanner(Launch& launch, const Expression& input, const Operator& op);

  // What was bound stays, so a copy can scan another tile.
  void load(const Index& tile);
  // Calls `with_total` in one item.
  void scan_within_tile(const std::function<void(const Tuple&)>& with_total);
  void add_what_comes_before(const ScanLevels::Parts& parts);
  void give(const ScanOutput& output) const;
  void wait_for_group() const;

 private:
  // A spare slot after every 32 puts the items' runs in different banks.
  int with_padding(int count) const { return is_gpu_ ? count + count / 32 : count; }
  Index padded(const Index& slot) const { return is_gpu_ ? slot + (slot >> 5) : slot; }

  // A row is an element for each item. `visit` gets its number, and whether all of it is inside the array.
  void for_each_row(bool is_small, const std::function<void(const Index& row, bool is_inside)>& visit) const;
  Index slot_in(const Index& row) const;
  Index place_in(const Index& row) const;

  std::vector<Tuple> scan_in_registers(const TupleView& slots, const Index& first, int count) const;
  void scan_fan_in_place(const TupleView& slots, const Index& first) const;
  Tuple scan_across_lanes(const Tuple& own, int width) const;
  std::vector<Tuple> scan_own_run() const;
  Tuple finished(const Index& row) const;

  Formula formula_;
  Types types_;
  const Operator& op_;
  bool may_trap_;
  int run_length_;
  bool is_gpu_ = false, is_host_ = false, across_lanes_ = false;
  Launch::IndexArgument length_;
  TupleView staged_, of_runs_, of_fans_, before_runs_;
  std::optional<Index> tile_;
};

}  // namespace isokern::algorithms

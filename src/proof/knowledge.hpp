// What is known of a slice's values at one point on one path through it.
#pragma once

#include "proof/range.hpp"
#include "proof/slice.hpp"

namespace isokern::proof {

struct Fact {
  ir::ValueId value;
  Range range;
};

// What holds on each of the paths that have got somewhere.
struct CommonFacts {
  bool is_reached = false;
  std::vector<Fact> facts;
};

// Every change goes on a trail and is undone when its region is left, so nothing is remembered of a value
// from an earlier round of a loop.
class Knowledge {
 public:
  explicit Knowledge(const Slice& slice);

  // It is brought up to date with what has been learnt of its operands.
  Range range_of(ir::ValueId value) { return refreshed(value, deepest); }
  void define(ir::ValueId value, const Range& range);
  void define_by_operands(ir::ValueId value) { define(value, evaluate(value, deepest)); }
  // That the value is, or is not, zero. Also learns what follows for its operands. False if it cannot be.
  bool assume(ir::ValueId value, bool truth) { return assume(value, truth, deepest); }

  std::size_t mark() const { return trail_.size(); }
  void undo(std::size_t mark);
  // Adds the present path. All of them must start at this mark.
  void add_path(CommonFacts& common, std::size_t mark);
  // False if no path has been added, or none is possible.
  bool adopt(const CommonFacts& common);
  // What `assume` adopts for a flag.
  CommonFacts& implied_by(ir::ValueId flag, bool truth) { return implied_[flag][truth ? 1 : 0]; }

  void allow_steps(std::int64_t count) { steps_left_ = count; }
  bool take_step() { return --steps_left_ >= 0; }
  bool is_exhausted() const { return steps_left_ < 0; }

 private:
  static constexpr int deepest = 8;

  // How a value is computed. Any other has the operation `call`.
  struct Node {
    ir::Op op = ir::Op::call;
    ir::ValueId a = 0, b = 0, condition = 0;
    ir::Values comparisons{};  // of the operands of a difference
  };

  ir::Type type(ir::ValueId value) const { return slice_.code.type(value); }
  void set(ir::ValueId value, const Range& range);

  Range refreshed(ir::ValueId value, int depth);
  Range evaluate(ir::ValueId value, int depth);
  Range evaluate_select(const Node& select, int depth);
  Range evaluate_difference(const Node& difference, const Range& a, const Range& b) const;
  ir::ValueId before_exact_conversions(ir::ValueId value) const;

  bool assume(ir::ValueId value, bool truth, int depth);
  bool narrow(ir::ValueId value, const Range& to, int depth);
  bool narrow_operands(ir::ValueId value, const Range& result, int depth);
  bool narrow_order(ir::ValueId lesser, ir::ValueId greater, bool strictly, int depth);
  bool narrow_equality(ir::ValueId a, ir::ValueId b, bool equal, int depth);
  bool narrow_bitwise(const Node& node, const Range& result, int depth);

  const Slice& slice_;
  std::vector<Node> nodes_;
  std::vector<Range> ranges_;
  std::vector<Fact> trail_;  // the ranges that were replaced
  std::vector<std::array<CommonFacts, 2>> implied_;
  // A range is up to date if its stamp is the present one.
  std::vector<std::uint64_t> stamps_;
  std::uint64_t stamp_ = 1, last_stamp_ = 1;
  std::int64_t steps_left_ = 0;
};

}  // namespace isokern::proof

// From operands to results.
#include "proof/knowledge.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "proof/arithmetic.hpp"

namespace isokern::proof {

using namespace ir;

Knowledge::Knowledge(const Slice& slice)
    : slice_(slice), nodes_(slice.code.types.size()), implied_(nodes_.size()), stamps_(nodes_.size()) {
  for (const Type each : slice.code.types) ranges_.push_back(Range::whole(each));
  std::map<std::pair<ValueId, ValueId>, Values> comparisons;
  for_each_instruction(slice.code.body, [&](const Instruction& made) {
    if (!is_pure(made.op) || made.operands.empty()) return;
    const bool selects = made.op == Op::select;
    const Node& node = nodes_[made.result()] = {made.op, made.operands[selects ? 1 : 0], made.operands.back(),
                                                selects ? made.operands[0] : 0};
    if (node.op == Op::lt || node.op == Op::le)
      comparisons[std::minmax(node.a, node.b)].push_back(made.result());
  });
  for (Node& node : nodes_) {
    if (node.op == Op::sub) node.comparisons = comparisons[std::minmax(node.a, node.b)];
  }
}

void Knowledge::set(ValueId value, const Range& range) {
  trail_.push_back({value, ranges_[value]});
  ranges_[value] = range;
}

void Knowledge::define(ValueId value, const Range& range) {
  set(value, range);
  stamps_[value] = stamp_;
}

void Knowledge::undo(std::size_t mark) {
  if (trail_.size() != mark) stamp_ = ++last_stamp_;
  for (; trail_.size() > mark; trail_.pop_back()) ranges_[trail_.back().value] = trail_.back().range;
}

void Knowledge::add_path(CommonFacts& common, std::size_t mark) {
  if (std::exchange(common.is_reached, true)) {
    for (Fact& fact : common.facts) fact.range = join(fact.range, ranges_[fact.value]);
  } else {
    common.facts.clear();
    for (std::size_t i = mark; i < trail_.size(); ++i)
      common.facts.push_back({trail_[i].value, ranges_[trail_[i].value]});
  }
  steps_left_ -= std::ssize(common.facts);
}

bool Knowledge::adopt(const CommonFacts& common) {
  if (!common.is_reached) return false;
  for (const auto& [value, range] : common.facts) {
    const std::optional<Range> both = meet(ranges_[value], range);
    if (!both) return false;
    if (*both == ranges_[value]) continue;
    set(value, *both);
    stamp_ = ++last_stamp_;
  }
  steps_left_ -= std::ssize(common.facts);
  return true;
}

Range Knowledge::refreshed(ValueId value, int depth) {
  if (stamps_[value] == stamp_ || nodes_[value].op == Op::call || ranges_[value].is_single() || depth == 0 ||
      !take_step())
    return ranges_[value];
  const Range again = evaluate(value, depth - 1);
  const Range both = meet(ranges_[value], again).value_or(again);
  if (both != ranges_[value]) set(value, both);
  stamps_[value] = stamp_;
  return both;
}

Range Knowledge::evaluate(ValueId value, int depth) {
  const Node& node = nodes_[value];
  if (node.op == Op::select) return evaluate_select(node, depth);
  const Range a = refreshed(node.a, depth);
  if (node.op == Op::convert || node.op == Op::bitcast) return convert(type(node.a), type(value), a);
  const Range b = refreshed(node.b, depth);
  if (node.op == Op::sub) return evaluate_difference(node, a, b);
  // A check for overflow compares a wide result with its round trip through a narrow type.
  if ((node.op == Op::eq || node.op == Op::ne) &&
      before_exact_conversions(node.a) == before_exact_conversions(node.b))
    return Range::only(Type::boolean, node.op == Op::eq ? 1 : 0);
  return compute(node.op, type(node.a), a, b);
}

Range Knowledge::evaluate_select(const Node& select, int depth) {
  refreshed(select.condition, depth);
  const std::size_t start = mark();
  const std::uint64_t stamp = stamp_;
  std::optional<Range> either;
  for (const bool truth : {true, false}) {
    if (assume(select.condition, truth, depth)) {
      const Range chosen = refreshed(truth ? select.a : select.b, depth);
      either = join(either.value_or(chosen), chosen);
    }
    undo(start);
    stamp_ = stamp;
  }
  return either.value_or(Range::whole(type(select.a)));
}

// Ranges alone cannot tell that a - b is not negative where a >= b.
Range Knowledge::evaluate_difference(const Node& difference, const Range& a, const Range& b) const {
  const Type operands = type(difference.a);
  Range result = compute(Op::sub, operands, a, b);
  for (const ValueId comparison : difference.comparisons) {
    const Node& test = nodes_[comparison];
    const bool b_is_first = test.a == difference.b;
    if (!ranges_[comparison].is(b_is_first ? 1 : 0)) continue;
    const std::uint64_t least = (test.op == Op::lt) == b_is_first ? 1 : 0;
    const std::uint64_t high = a.bounds(operands).high, low = b.bounds(operands).low;
    if (high >= low && high - low >= least)
      result = meet(result, Range::arc(operands, least, high - low - least)).value_or(result);
  }
  return result;
}

ValueId Knowledge::before_exact_conversions(ValueId value) const {
  while (nodes_[value].op == Op::convert) {
    const ValueId source = nodes_[value].a;
    const Type from = type(source), to = type(value);
    const auto [low, high] = ranges_[source].bounds(from);
    const std::uint64_t zero = lowest(from);
    if ((low < zero && zero - low > lowest(to)) || (high > zero && high - zero > highest(to))) break;
    value = source;
  }
  return value;
}

}  // namespace isokern::proof

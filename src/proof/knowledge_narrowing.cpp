// From a result back to its operands. Each function returns false if what it is told cannot be.
#include "proof/arithmetic.hpp"
#include "proof/knowledge.hpp"

namespace isokern::proof {

using namespace ir;

bool Knowledge::assume(ValueId value, bool truth, int depth) {
  return narrow(value, truth ? Range::all_but(type(value), 0) : Range::only(type(value), 0), depth);
}

bool Knowledge::narrow(ValueId value, const Range& to, int depth) {
  const Range before = refreshed(value, depth);
  const std::optional<Range> after = meet(before, to);
  if (!after) return false;
  if (*after == before) return true;
  stamp_ = ++last_stamp_;
  define(value, *after);
  return depth == 0 || !take_step() || narrow_operands(value, *after, depth - 1);
}

bool Knowledge::narrow_operands(ValueId value, const Range& result, int depth) {
  const Node& node = nodes_[value];
  const Type operands = type(node.a);
  const auto a = [&] { return refreshed(node.a, depth); };
  const auto b = [&] { return refreshed(node.b, depth); };
  switch (node.op) {
    case Op::lt:
    case Op::le:
      return result.is(1) ? narrow_order(node.a, node.b, node.op == Op::lt, depth)
                          : narrow_order(node.b, node.a, node.op == Op::le, depth);
    case Op::eq:
    case Op::ne: return narrow_equality(node.a, node.b, result.is(1) == (node.op == Op::eq), depth);
    case Op::bit_and:
    case Op::bit_or:
    case Op::bit_xor: return narrow_bitwise(node, result, depth);
    case Op::add:
      return narrow(node.a, compute(Op::sub, operands, result, b()), depth) &&
             narrow(node.b, compute(Op::sub, operands, result, a()), depth);
    case Op::sub:
      return narrow(node.a, compute(Op::add, operands, result, b()), depth) &&
             narrow(node.b, compute(Op::sub, operands, a(), result), depth);
    case Op::convert:
    case Op::bitcast: {
      if (width_of(operands) <= width_of(type(value)))
        return narrow(node.a, convert(type(value), operands, result), depth);
      // The low bits tell which it is, if the operand's arc is no longer than their circle.
      const Range wide = a();
      const std::uint64_t offset = (result.first - wide.first) & result.mask;
      return wide.span > result.mask || result.span > result.mask - offset ||
             narrow(node.a, Range::arc(operands, wide.first + offset, result.span), depth);
    }
    case Op::select:
      if (!meet(b(), result)) return assume(node.condition, true, depth) && narrow(node.a, result, depth);
      if (!meet(a(), result)) return assume(node.condition, false, depth) && narrow(node.b, result, depth);
      return true;
    case Op::call:
      if (!slice_.is_flag[value] || (result.has_zero() && !result.is(0))) return true;
      return adopt(implied_by(value, !result.is(0)));
    default: return true;
  }
}

bool Knowledge::narrow_order(ValueId lesser, ValueId greater, bool strictly, int depth) {
  const Type operands = type(lesser);
  const std::uint64_t gap = strictly ? 1 : 0, top = all_ones(operands);
  const std::uint64_t low = refreshed(lesser, depth).bounds(operands).low,
                      high = refreshed(greater, depth).bounds(operands).high;
  return high >= low && high - low >= gap &&
         narrow(lesser, Range::within(operands, {0, high - gap}), depth) &&
         narrow(greater, Range::within(operands, {low + gap, top}), depth);
}

bool Knowledge::narrow_equality(ValueId a, ValueId b, bool equal, int depth) {
  const auto narrow_by = [&](ValueId value, ValueId other) {
    const Range range = refreshed(other, depth);
    if (equal) return narrow(value, range, depth);
    return !range.is_single() || narrow(value, Range::all_but(type(value), range.first), depth);
  };
  return narrow_by(a, b) && narrow_by(b, a);
}

// Conditions are often integers that are 0 or 1.
bool Knowledge::narrow_bitwise(const Node& node, const Range& result, int depth) {
  const auto narrow_by = [&](ValueId value, ValueId other) {
    const Range known = refreshed(other, depth);
    if (node.op == Op::bit_xor) {
      return !known.is_single() || !result.is_single() ||
             narrow(value, Range::only(type(value), known.first ^ result.first), depth);
    }
    if (node.op == Op::bit_or)
      return result.is(0) ? assume(value, false, depth) : !known.is(0) || narrow(value, result, depth);
    if (!result.has_zero()) return assume(value, true, depth);
    const bool keeps_all = known.is(1) && refreshed(value, depth).bounds(Type::u64).high <= 1;
    return !keeps_all || narrow(value, result, depth);
  };
  return narrow_by(node.a, node.b) && narrow_by(node.b, node.a);
}

}  // namespace isokern::proof

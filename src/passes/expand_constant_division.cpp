// The multipliers are those of Granlund and Montgomery, "Division by Invariant Integers using
// Multiplication".
#include "passes/passes.hpp"
#include "passes/writer.hpp"

namespace isokern::passes {
namespace {

// The low 64 bits of 2^exponent / divisor, rounded down, plus 1.
std::uint64_t multiplier(unsigned exponent, std::uint64_t divisor) {
  std::uint64_t quotient = 0, left = 1;
  for (unsigned bit = 0; bit < exponent; ++bit) {
    const bool goes = left >= divisor - left;
    left = goes ? left - (divisor - left) : 2 * left;
    quotient = 2 * quotient + (goes ? 1 : 0);
  }
  return quotient + 1;
}

ValueId quotient(Writer& out, ValueId dividend, std::uint64_t magnitude) {
  const Type type = out.type(dividend);
  const unsigned width = width_of(type), ceiling_log = 64 - std::countl_zero(magnitude - 1);
  const auto with = [&](Op op, ValueId a, std::uint64_t b) {
    return out.emit(op, {a, out.constant(type, b)});
  };
  if (!is_signed(type)) {
    const ValueId high = with(Op::mul_high, dividend, multiplier(width + ceiling_log, magnitude));
    const ValueId half_gap = with(Op::shr, out.emit(Op::sub, {dividend, high}), 1);
    return with(Op::shr, out.emit(Op::add, {high, half_gap}), ceiling_log - 1);
  }
  // A shift rounds down, so a negative dividend needs a correction.
  const ValueId sign = with(Op::shr, dividend, width - 1);
  if (std::has_single_bit(magnitude))
    return with(Op::shr, out.emit(Op::add, {dividend, with(Op::bit_and, sign, magnitude - 1)}), ceiling_log);
  const ValueId high = with(Op::mul_high, dividend, multiplier(width + ceiling_log - 1, magnitude));
  return out.emit(Op::sub, {with(Op::shr, out.emit(Op::add, {dividend, high}), ceiling_log - 1), sign});
}

}  // namespace

void expand_constant_division(Function& kernel) {
  Writer out(kernel);
  out.rewrite([&](const Instruction& division) {
    if (division.op != Op::div && division.op != Op::rem) return false;
    const ValueId dividend = division.operands[0], divisor = division.operands[1];
    const Type type = out.type(divisor);
    const std::int64_t known = out.integer_constant(divisor).value_or(0);
    const bool is_negative = is_signed(type) && known < 0;
    const auto bits = static_cast<std::uint64_t>(known);
    const std::uint64_t magnitude = (is_negative ? 0 - bits : bits) & all_ones(type);
    if (magnitude < 2) return false;

    ValueId result = quotient(out, dividend, magnitude);
    if (is_negative) result = out.emit(Op::neg, {result});
    if (division.op == Op::rem) result = out.emit(Op::sub, {dividend, out.emit(Op::mul, {result, divisor})});
    out.replace(division.result(), result);
    return true;
  });
}

}  // namespace isokern::passes

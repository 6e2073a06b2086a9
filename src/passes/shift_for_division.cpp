#include "passes/passes.hpp"
#include "passes/writer.hpp"

namespace isokern::passes {

void shift_for_division(Function& kernel) {
  Writer out(kernel);
  out.rewrite([&](const Instruction& division) {
    if ((division.op != Op::div && division.op != Op::rem) || out.type(division.result()) != Type::i64)
      return false;
    const std::int64_t divisor = out.integer_constant(division.operands[1]).value_or(0);
    const auto bits = static_cast<std::uint64_t>(divisor);
    if (divisor <= 0 || !std::has_single_bit(bits)) return false;
    const auto with = [&](Op op, ValueId a, std::uint64_t b) {
      return out.emit(op, {a, out.constant(Type::i64, b)});
    };
    // A shift rounds down, so a negative dividend is first raised by just under the divisor.
    const ValueId dividend = division.operands[0];
    const ValueId raised =
        out.emit(Op::add, {dividend, with(Op::bit_and, with(Op::shr, dividend, 63), bits - 1)});
    out.replace(division.result(), division.op == Op::div
                                       ? with(Op::shr, raised, std::countr_zero(bits))
                                       : out.emit(Op::sub, {dividend, with(Op::bit_and, raised, 0 - bits)}));
    return true;
  });
}

}  // namespace isokern::passes

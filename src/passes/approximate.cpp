#include <numbers>

#include "passes/passes.hpp"
#include "passes/writer.hpp"

namespace isokern::passes {

void approximate(Function& kernel) {
  if (kernel.mode != FloatMode::fast) return;
  Writer out(kernel);
  const auto scaled = [&](ValueId value, float factor) {
    return out.emit(Op::mul, {value, out.constant(Type::f32, to_bits(factor))});
  };
  const auto approximation = [&](const Instruction& exact) -> ValueId {
    switch (exact.op) {
      case Op::div: return out.emit(Op::approx_div, exact.operands);
      case Op::sqrt: return out.emit(Op::approx_sqrt, exact.operands);
      case Op::exp:
        return out.emit(Op::approx_exp2, {scaled(exact.operands[0], std::numbers::log2e_v<float>)});
      case Op::log: return scaled(out.emit(Op::approx_log2, exact.operands), std::numbers::ln2_v<float>);
      default: return 0;
    }
  };
  out.rewrite([&](const Instruction& exact) {
    const ValueId value =
        is_pure(exact.op) && out.type(exact.result()) == Type::f32 ? approximation(exact) : 0;
    if (value != 0) out.replace(exact.result(), value);
    return value != 0;
  });
}

}  // namespace isokern::passes

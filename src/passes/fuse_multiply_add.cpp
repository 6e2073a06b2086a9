#include "passes/passes.hpp"
#include "passes/writer.hpp"

namespace isokern::passes {

void fuse_multiply_add(Function& kernel) {
  Writer out(kernel);
  out.rewrite([&](const Instruction& sum) {
    if ((sum.op != Op::add && sum.op != Op::sub) || !is_float(out.type(sum.result()))) return false;
    const auto with_sign = [&](ValueId value) {
      return sum.op == Op::sub ? out.emit(Op::neg, {value}) : value;
    };
    const Definition left = out.definition(sum.operands[0]), right = out.definition(sum.operands[1]);
    if (left.op == Op::mul) {
      out.replace(sum.result(),
                  out.emit(Op::fma, {left.operands[0], left.operands[1], with_sign(sum.operands[1])}));
    } else if (right.op == Op::mul) {
      out.replace(sum.result(),
                  out.emit(Op::fma, {with_sign(right.operands[0]), right.operands[1], sum.operands[0]}));
    }
    return left.op == Op::mul || right.op == Op::mul;
  });
}

}  // namespace isokern::passes

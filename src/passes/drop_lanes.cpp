#include "passes/atomic_update.hpp"
#include "passes/passes.hpp"

namespace isokern::passes {

void drop_lanes(Function& kernel) {
  Writer out(kernel);
  out.rewrite([&](const Instruction& instruction) {
    const Op op = instruction.op;
    if (op != Op::lane && op != Op::count_lanes && !is_atomic(op)) return false;
    const Type type = instruction.results.empty() ? Type::none : out.type(instruction.result());
    const ValueId value = op == Op::lane ? out.constant(type, 0)
                          : op == Op::count_lanes
                              ? out.emit(Op::convert, type, instruction.operands)
                              : write_for_one_lane(out, instruction, instruction.operands);
    if (type != Type::none) out.replace(instruction.result(), value);
    return true;
  });
}

}  // namespace isokern::passes

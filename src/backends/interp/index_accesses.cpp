#include "backends/interp/index_accesses.hpp"

#include "passes/divergence.hpp"
#include "passes/passes.hpp"
#include "passes/writer.hpp"

namespace isokern::backends::interp {

void index_accesses(ir::Function& kernel) {
  using namespace passes;
  const std::vector<bool> varying = Divergence(kernel).varying;
  Writer out(kernel);
  out.rewrite([&](Instruction& access) {
    if (!is_access(access.op) || !varying[access.operands[0]]) return false;
    const Definition last = out.definition(access.operands[0]);
    const bool is_displaced = last.op == Op::offset && !varying[last.operands[1]];
    const Definition offset = is_displaced ? out.definition(last.operands[0]) : last;
    if (offset.op != Op::offset || varying[offset.operands[0]]) return false;
    const Definition index = out.definition(offset.operands[1]);
    if (index.op != Op::convert || out.type(index.operands[0]) != Type::i32) return false;

    const ValueId base = offset.operands[0];
    access.operands[0] =
        is_displaced ? out.emit(Op::offset, out.type(base), {base, last.operands[1]}, {last.immediate})
                     : base;
    access.operands.resize(index_operand);
    access.operands.push_back(index.operands[0]);
    access.immediates[0] = offset.immediate;
    return false;
  });
  remove_dead_code(kernel);
}

}  // namespace isokern::backends::interp

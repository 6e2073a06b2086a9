#include "passes/abandon.hpp"
#include "passes/passes.hpp"

namespace isokern::passes {

void expand_abandons(Function& kernel) {
  Writer out(kernel);
  out.rewrite([&](const Instruction& instruction) {
    if (instruction.op == Op::abandon) write_abandon(out, instruction);
    return instruction.op == Op::abandon;
  });
}

}  // namespace isokern::passes

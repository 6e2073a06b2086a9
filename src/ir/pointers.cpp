#include "ir/pointers.hpp"

#include <numeric>

namespace isokern::ir {

Pointers::Pointers(const Function& function) : roots(function.types.size()), uses(function.types.size()) {
  std::iota(roots.begin(), roots.end(), 0);
  for_each_instruction(function.body, [&](const Instruction& instruction) {
    for (std::size_t i = 0; i < instruction.operands.size(); ++i) {
      const ValueId operand = instruction.operands[i];
      if (!is_pointer(function.type(operand))) continue;
      MemoryUse& use = uses[roots[operand]];
      if (instruction.op == Op::offset || instruction.op == Op::multiple_of) {
        roots[instruction.result()] = roots[operand];
      } else if (i == 0 && is_access(instruction.op)) {
        (is_load(instruction.op) ? use.read : use.written) = true;
      } else if (is_atomic(instruction.op)) {
        use.read = use.written = true;  // even a load, which expects another item to write
      } else {
        use = {.read = true, .written = true, .escapes = true};
      }
    }
  });
}

}  // namespace isokern::ir

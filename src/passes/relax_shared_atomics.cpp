#include "passes/passes.hpp"

namespace isokern::passes {

void relax_shared_atomics(Function& kernel) {
  for_each_instruction(kernel.body, [&](Instruction& atomic) {
    if ((atomic.op != Op::atomic_load && atomic.op != Op::atomic_store) ||
        kernel.type(atomic.operands[0]) != Type::shared_pointer)
      return;
    atomic.immediates = {size_of(accessed_type(kernel, atomic))};
    atomic.op = atomic.op == Op::atomic_load ? Op::load : Op::store;
  });
}

}  // namespace isokern::passes

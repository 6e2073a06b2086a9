#include "ir/pointers.hpp"
#include "passes/passes.hpp"

namespace isokern::passes {

void mark_unshared_memory(Function& kernel, bool arrays_are_disjoint) {
  const Pointers pointers(kernel);
  std::vector<bool> is_array(kernel.types.size());
  for (const Parameter& parameter : kernel.parameters)
    is_array[parameter.value] = kernel.type(parameter.value) == Type::global_pointer;

  // A pointer from anywhere else, such as one kept in memory, could point into any array.
  bool all_traced = true;
  for_each_instruction(kernel.body, [&](const Instruction& access) {
    if (!is_access(access.op) && !is_atomic(access.op)) return;
    const Type space = kernel.type(access.operands[0]);
    if (space == Type::global_pointer || space == Type::pointer)
      all_traced = all_traced && is_array[pointers.roots[access.operands[0]]];
  });

  for_each_instruction(kernel.body, [&](Instruction& access) {
    if (!is_access(access.op)) return;
    const ValueId pointer = access.operands[0];
    const Type space = kernel.type(pointer);
    const MemoryUse& use = pointers.use_of(pointer);
    access.unshared =
        space == Type::constant_pointer || space == Type::parameter_pointer ||
        (arrays_are_disjoint && all_traced && space == Type::global_pointer && !(use.read && use.written));
  });
}

}  // namespace isokern::passes

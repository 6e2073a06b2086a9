#include "passes/element_sizes.hpp"

#include <numeric>

namespace isokern::passes {

using namespace ir;

std::map<ValueId, std::uint64_t> find_element_sizes(const Function& kernel, const Pointers& pointers) {
  struct Steps {
    std::uint64_t largest_access = 0, common_step = 0;
  };
  std::map<ValueId, Steps> steps;
  const std::vector<const Instruction*> definitions = find_definitions(kernel);
  for_each_instruction(kernel.body, [&](const Instruction& instruction) {
    if (instruction.op == Op::local) steps[instruction.result()].common_step = instruction.immediates[0];
    if (instruction.op != Op::offset && !is_access(instruction.op)) return;
    const auto found = steps.find(pointers.roots[instruction.operands[0]]);
    if (found == steps.end()) return;
    std::uint64_t step = instruction.immediates[0];
    if (is_access(instruction.op)) {
      step = size_of(accessed_type(kernel, instruction));
      found->second.largest_access = std::max(found->second.largest_access, step);
    } else if (const Instruction* count = definitions[instruction.operands[1]];
               count != nullptr && count->op == Op::constant) {
      step *= count->immediates[0];
    }
    found->second.common_step = std::gcd(found->second.common_step, step);
  });

  std::map<ValueId, std::uint64_t> sizes;
  for (const auto& [local, found] : steps) {
    sizes[local] =
        found.largest_access == found.common_step && !pointers.use_of(local).escapes ? found.common_step : 0;
  }
  return sizes;
}

}  // namespace isokern::passes

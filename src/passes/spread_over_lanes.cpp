#include <map>
#include <numeric>

#include "ir/pointers.hpp"
#include "passes/passes.hpp"
#include "passes/writer.hpp"

namespace isokern::passes {
namespace {

// If every access to a local array is of one size and in steps of it, the lanes' copies can be interleaved
// element by element, and an index that is the same in all lanes then gives a plain vector access.
// Gives that size for each local array, or 0.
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

}  // namespace

void spread_over_lanes(Function& kernel, Lanes lanes) {
  const Pointers pointers(kernel);
  std::map<ValueId, std::uint64_t> element_sizes = find_element_sizes(kernel, pointers);

  Writer out(kernel);
  out.rewrite([&](Instruction& instruction) {
    if (instruction.op == Op::index && instruction.immediates[0] == 0) {
      const ValueId first = out.emit(Op::index, Type::i64, {}, {0});
      const ValueId step =
          out.emit(Op::mul, {out.emit(Op::lane, Type::i64, {}), out.constant(Type::i64, lanes.spacing)});
      out.replace(instruction.result(), out.emit(Op::add, {first, step}));
      return true;
    }
    if (instruction.op == Op::local) {
      const auto [size, alignment] = instruction.immediates;
      const std::uint64_t padded = round_up(size, alignment), element = element_sizes[instruction.result()];
      const ValueId all = out.emit(Op::local, Type::private_pointer, {}, {padded * lanes.count, alignment});
      const ValueId lane = out.emit(Op::lane, Type::i64, {});
      out.replace(instruction.result(), out.emit(Op::offset, Type::private_pointer, {all, lane},
                                                 {element != 0 ? element : padded}));
      return true;
    }
    if (instruction.op == Op::offset) {
      const auto found = element_sizes.find(pointers.roots[instruction.result()]);
      if (found != element_sizes.end() && found->second != 0) instruction.immediates[0] *= lanes.count;
    }
    return false;
  });
}

}  // namespace isokern::passes

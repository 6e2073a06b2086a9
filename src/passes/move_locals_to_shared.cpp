#include <algorithm>

#include "passes/element_sizes.hpp"
#include "passes/passes.hpp"
#include "passes/writer.hpp"

namespace isokern::passes {
namespace {

// A guess at how often the kernel accesses this space, in which each loop has eight rounds.
double count_accesses(const Function& kernel, const Region& region, Type space) {
  double count = 0;
  for (const Instruction& instruction : region) {
    if (is_access(instruction.op) && kernel.type(instruction.operands[0]) == space) ++count;
    for (const Region& inner : instruction.regions)
      count += count_accesses(kernel, inner, space) * (instruction.op == Op::loop ? 8 : 1);
  }
  return count;
}

}  // namespace

unsigned move_locals_to_shared(Function& kernel, unsigned most_threads, std::uint64_t most_bytes) {
  const Pointers pointers(kernel);
  const std::map<ValueId, std::uint64_t> element_sizes = find_element_sizes(kernel, pointers);
  std::uint64_t bytes = 0;
  bool can_move = true;
  for_each_instruction(kernel.body, [&](const Instruction& local) {
    if (local.op != Op::local) return;
    bytes += local.immediates[0];
    can_move = can_move && element_sizes.at(local.result()) != 0;
  });
  if (bytes == 0 || !can_move) return 0;
  const auto threads =
      static_cast<unsigned>(std::bit_floor(std::min<std::uint64_t>(most_threads, most_bytes / bytes)));
  // Fewer threads then fit on the GPU, and those are what hides the wait for its memory.
  if (threads < 2 * warp_size || count_accesses(kernel, kernel.body, Type::private_pointer) <
                                     2 * count_accesses(kernel, kernel.body, Type::global_pointer)) {
    return 0;
  }

  Writer out(kernel);
  out.rewrite([&](Instruction& instruction) {
    if (instruction.results.empty() || !element_sizes.contains(pointers.roots[instruction.result()]))
      return false;
    if (instruction.op == Op::offset) {
      instruction.immediates[0] *= threads;
      kernel.types[instruction.result()] = Type::shared_pointer;
      return false;
    }
    const auto [size, alignment] = instruction.immediates;
    const ValueId all = out.emit(Op::shared, Type::shared_pointer, {}, {size * threads, alignment});
    out.replace(instruction.result(), out.emit(Op::offset, Type::shared_pointer, {all, item_in_group(out, 0)},
                                               {element_sizes.at(instruction.result())}));
    return true;
  });
  return threads;
}

}  // namespace isokern::passes

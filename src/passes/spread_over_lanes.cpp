#include "passes/element_sizes.hpp"
#include "passes/passes.hpp"
#include "passes/writer.hpp"

namespace isokern::passes {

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

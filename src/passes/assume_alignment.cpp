#include "passes/passes.hpp"
#include "passes/writer.hpp"

namespace isokern::passes {

void assume_alignment(Function& kernel, const std::vector<std::size_t>& aligned_parameters, Lanes lanes) {
  Writer out(kernel);
  Region assumptions = out.collect([&] {
    for (const std::size_t index : aligned_parameters) {
      const ValueId value = kernel.parameters[index].value;
      out.replace(value, out.emit(Op::multiple_of, out.type(value), {value},
                                  {is_pointer(out.type(value)) ? 16 : std::min(lanes.count, 4U)}));
    }
  });
  out.rewrite([&](const Instruction& index) {
    if (index.op != Op::index || index.immediates[0] != 0 || lanes.spacing != 1) return false;
    out.replace(index.result(), out.emit(Op::multiple_of, Type::i64,
                                         {out.emit(Op::index, Type::i64, {}, {0})}, {lanes.count}));
    return true;
  });
  kernel.body.insert(kernel.body.begin(), assumptions.begin(), assumptions.end());
}

void align_shared_arrays(Function& kernel) {
  Writer out(kernel);
  out.rewrite([&](Instruction& array) {
    if (array.op != Op::shared && array.op != Op::dynamic_shared) return false;
    const ValueId start = out.emit(array.op, Type::shared_pointer, {}, array.immediates);
    out.replace(array.result(), out.emit(Op::multiple_of, Type::shared_pointer, {start}, {16}));
    return true;
  });
}

}  // namespace isokern::passes

#include "passes/passes.hpp"
#include "passes/writer.hpp"

namespace isokern::passes {

void fix_group_shape(Function& kernel, GroupShape shape) {
  Writer out(kernel);
  out.rewrite([&](const Instruction& place) {
    if (place.op != Op::group_size && place.op != Op::local_index) return false;
    const std::uint32_t size = shape.size[place.immediates[0]];
    if (place.op == Op::local_index && size != 1) return false;
    out.replace(place.result(), out.constant(Type::i64, place.op == Op::group_size ? size : 0));
    return true;
  });
}

}  // namespace isokern::passes

#include "passes/atomic_update.hpp"
#include "passes/divergence.hpp"
#include "passes/passes.hpp"

namespace isokern::passes {
namespace {

// Gives the result, if it has one.
ValueId write_for_one_lane(Writer& out, const Instruction& atomic, Type type, const Values& operands) {
  if (out.type(operands[0]) != Type::shared_pointer) {
    return out.emit(atomic.op, atomic.results.empty() ? Type::none : type, operands, atomic.immediates);
  }
  const ValueId old = out.emit(Op::load, type, {operands[0]}, {size_of(type)});
  out.emit(Op::store, Type::none, {operands[0], updated(out, atomic.op, old, operands)}, {size_of(type)});
  return old;
}

}  // namespace

void serialise_atomics(Function& kernel, unsigned lane_count) {
  const std::vector<bool> varying = Divergence(kernel, gives_each_item_its_own).varying;
  Writer out(kernel);
  const auto array_for = [&](Type type) {
    return out.emit(Op::local, Type::private_pointer, {},
                    {std::uint64_t{lane_count} * size_of(type), size_of(type)});
  };
  out.rewrite([&](const Instruction& atomic) {
    if (!is_atomic(atomic.op)) return false;
    const Type type = accessed_type(kernel, atomic);
    const ValueId lanes = out.emit(Op::lane, Type::i64, {}), results = array_for(type);
    Values arrays;
    for (const ValueId operand : atomic.operands) {
      arrays.push_back(operand >= varying.size() || varying[operand] ? array_for(out.type(operand)) : 0);
      if (arrays.back() != 0) out.store_element(arrays.back(), lanes, operand);
    }
    // The interpreter has fewer lanes at the end of a row.
    const ValueId present = out.emit(Op::count_lanes, Type::u32, {out.constant(Type::boolean, 1)});
    out.count_up(out.emit(Op::convert, Type::u16, {present}), 1, [&](ValueId lane) {
      Values operands = atomic.operands;
      for (std::size_t i = 0; i < operands.size(); ++i) {
        if (arrays[i] != 0) operands[i] = out.load_element(arrays[i], lane, out.type(operands[i]));
      }
      const ValueId is_active = operands.back();
      operands.pop_back();
      out.when(is_active, [&] {
        const ValueId old = write_for_one_lane(out, atomic, type, operands);
        if (!atomic.results.empty()) out.store_element(results, lane, old);
      });
    });
    if (!atomic.results.empty()) out.replace(atomic.result(), out.load_element(results, lanes, type));
    return true;
  });
}

}  // namespace isokern::passes

#include "passes/atomic_update.hpp"
#include "passes/passes.hpp"

namespace isokern::passes {
namespace {

// Loads, stores and exchanges of a float need only its bits.
void write_on_bits(Writer& out, const Instruction& atomic, Type type) {
  Values operands = atomic.operands;
  for (std::size_t i = 1; i < operands.size(); ++i) operands[i] = bits_of(out, operands[i]);
  const ValueId old =
      out.emit(atomic.op, atomic.results.empty() ? Type::none : unsigned_of_size(size_of(type)), operands,
               atomic.immediates);
  if (old != 0) out.replace(atomic.result(), out.emit(Op::bitcast, type, {old}));
}

void write_retry_loop(Writer& out, Function& kernel, const Instruction& atomic, Type type) {
  const Type bits = unsigned_of_size(size_of(type));
  const ValueId pointer = atomic.operands[0], guess = kernel.add_value(bits);
  const ValueId first_guess = out.emit(Op::atomic_load, bits, {pointer}, {0, atomic.immediates[1]});
  Instruction loop{.op = Op::loop,
                   .label = kernel.add_label(),
                   .operands = {first_guess},
                   .results = atomic.results,
                   .parameters = {guess}};
  loop.regions.push_back(out.collect([&] {
    const ValueId old = out.emit(Op::bitcast, type, {guess});
    const ValueId found = out.emit(
        Op::atomic_cas, bits, {pointer, guess, bits_of(out, updated(out, atomic.op, old, atomic.operands))},
        atomic.immediates);
    out.when(out.emit(Op::eq, {found, guess}), [&] { out.jump(Op::break_, loop.label, {old}); });
    out.jump(Op::continue_, loop.label, {found});
  }));
  out.append(std::move(loop));
}

}  // namespace

void expand_atomics(Function& kernel, const std::function<bool(Op op, Type value, Type pointer)>& is_native) {
  Writer out(kernel);
  out.rewrite([&](const Instruction& atomic) {
    if (!is_atomic(atomic.op)) return false;
    const Type type = accessed_type(kernel, atomic);
    if (atomic.op <= Op::atomic_cas && is_float(type)) {
      write_on_bits(out, atomic, type);
      return true;
    }
    if (is_native(atomic.op, type, out.type(atomic.operands[0])) ||
        (atomic.op != Op::atomic_exchange && atomic.op <= Op::atomic_cas))
      return false;
    write_retry_loop(out, kernel, atomic, type);
    return true;
  });
}

}  // namespace isokern::passes

// expand_atomics, relax_shared_atomics and serialise_atomics.
#include "passes/divergence.hpp"
#include "passes/passes.hpp"
#include "passes/writer.hpp"

namespace isokern::passes {
namespace {

ValueId bits_of(Writer& out, ValueId value) {
  return out.emit(Op::bitcast, unsigned_of_size(size_of(out.type(value))), {value});
}

// What the operation leaves in memory that held `old`.
ValueId updated(Writer& out, Op op, ValueId old, const Values& operands) {
  switch (op) {
    case Op::atomic_load: return old;
    case Op::atomic_cas:
      return out.emit(Op::select,
                      {out.emit(Op::eq, {bits_of(out, old), bits_of(out, operands[1])}), operands[2], old});
    case Op::atomic_add: return out.emit(Op::add, {old, operands[1]});
    case Op::atomic_min: return out.emit(Op::min, {old, operands[1]});
    case Op::atomic_max: return out.emit(Op::max, {old, operands[1]});
    case Op::atomic_and: return out.emit(Op::bit_and, {old, operands[1]});
    case Op::atomic_or: return out.emit(Op::bit_or, {old, operands[1]});
    case Op::atomic_xor: return out.emit(Op::bit_xor, {old, operands[1]});
    default: return operands[1];
  }
}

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

void expand_atomics(Function& kernel, bool (*is_native)(Op op, Type value, Type pointer)) {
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

void relax_shared_atomics(Function& kernel) {
  for_each_instruction(kernel.body, [&](Instruction& atomic) {
    if ((atomic.op != Op::atomic_load && atomic.op != Op::atomic_store) ||
        kernel.type(atomic.operands[0]) != Type::shared_pointer)
      return;
    atomic.immediates = {size_of(accessed_type(kernel, atomic))};
    atomic.op = atomic.op == Op::atomic_load ? Op::load : Op::store;
  });
}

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

#pragma once

#include "passes/writer.hpp"

namespace isokern::passes {

inline ValueId bits_of(Writer& out, ValueId value) {
  return out.emit(Op::bitcast, unsigned_of_size(size_of(out.type(value))), {value});
}

// What an atomic operation leaves in memory that held `old`.
inline ValueId updated(Writer& out, Op op, ValueId old, const Values& operands) {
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

// On a CPU, where a group has one thread, so that one on shared memory need not be atomic. Gives its result.
inline ValueId write_for_one_lane(Writer& out, const Instruction& atomic, const Values& operands) {
  const Type type = out.type(atomic.results.empty() ? operands[1] : atomic.result());
  if (out.type(operands[0]) != Type::shared_pointer)
    return out.emit(atomic.op, atomic.results.empty() ? Type::none : type, operands, atomic.immediates);
  const ValueId old = out.emit(Op::load, type, {operands[0]}, {size_of(type)});
  out.emit(Op::store, Type::none, {operands[0], updated(out, atomic.op, old, operands)}, {size_of(type)});
  return old;
}

}  // namespace isokern::passes

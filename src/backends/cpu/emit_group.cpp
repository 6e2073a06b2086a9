// Atomic and warp operations. The passes have made the first scalar, and a vector is one warp for the second.
#include "backends/cpu/body_writer.hpp"

namespace isokern::backends::cpu {
namespace {

// LLVM refuses an order that does not suit the operation.
std::string_view spell_order(Op op, Order order) {
  constexpr std::array<std::string_view, 5> names{"monotonic", "acquire", "release", "acq_rel", "seq_cst"};
  const bool one_way = op == Op::atomic_load || op == Op::atomic_store;
  const bool suits = !one_way || order == Order::relaxed ||
                     order == (op == Op::atomic_load ? Order::acquire : Order::release);
  return names[static_cast<std::size_t>(suits ? order : Order::sequential)];
}

}  // namespace

void BodyWriter::write_atomic(const Instruction& atomic) {
  const auto order = static_cast<Order>(atomic.immediates[0]);
  if (atomic.op == Op::fence) {
    // A group has one thread.
    if (static_cast<Scope>(atomic.immediates[1]) != Scope::group) line("fence seq_cst");
    return;
  }
  const Type type = accessed_type(kernel_, atomic);
  const std::string operands =
      join(atomic.operands, ", ", [&](ValueId value) { return typed(values_[value]); });
  const std::string_view ordering = spell_order(atomic.op, order);
  if (atomic.op == Op::atomic_store) {
    return line("store atomic $, $ $, align $", typed(values_[atomic.operands[1]]),
                typed(values_[atomic.operands[0]]), ordering, size_of(type));
  }
  Typed& result = values_[atomic.result()];
  if (atomic.op == Op::atomic_load) {
    result = assign(type, false, "load atomic $, $ $, align $", spell(type, false), operands, ordering,
                    size_of(type));
  } else if (atomic.op == Op::atomic_cas) {
    const Typed pair =
        assign(type, false, "cmpxchg $ $ $", operands, ordering, spell_order(Op::atomic_load, order));
    result = assign(type, false, "extractvalue {$, i1} $, 0", spell(type, false), pair.name);
  } else {
    const bool is_unsigned_extreme =
        (atomic.op == Op::atomic_min || atomic.op == Op::atomic_max) && !is_signed(type);
    const std::string_view name =
        atomic.op == Op::atomic_exchange ? "xchg" : name_of(atomic.op).substr(std::size("atomic"));
    result =
        assign(type, false, "atomicrmw $$ $ $", is_unsigned_extreme ? "u" : "", name, operands, ordering);
  }
}

Typed BodyWriter::lane_bits(ValueId condition) {
  const Typed lanes = operand(condition, true);
  const Typed bits = assign(Type::u32, false, "bitcast $ to i$", typed(lanes), options_.lane_count);
  return options_.lane_count == warp_size
             ? bits
             : assign(Type::u32, false, "zext i$ $ to i32", options_.lane_count, bits.name);
}

// LLVM knows this pattern, and makes one permutation of it.
Typed BodyWriter::permute(const Typed& values, const Typed& sources) {
  // With AVX-512, LLVM 17 can abort on elements that are narrower than their indices.
  const Typed indices = convert(sources, unsigned_of_size(std::min(size_of(values.type), 4U)));
  Typed result{values.type, true, "poison"};
  for (unsigned lane = 0; lane < options_.lane_count; ++lane) {
    const Typed source = assign(indices.type, false, "extractelement $, i32 $", typed(indices), lane);
    const Typed element = assign(values.type, false, "extractelement $, $", typed(values), typed(source));
    result = assign(values.type, true, "insertelement $, $, i32 $", typed(result), typed(element), lane);
  }
  return result;
}

}  // namespace isokern::backends::cpu

#include <span>

#include "passes/atomic_update.hpp"
#include "passes/divergence.hpp"
#include "passes/passes.hpp"

namespace isokern::passes {
namespace {

// It visits only the bits of the mask, since a test of each lane would often be mispredicted.
template <class Body>
void for_each_active_lane(Writer& out, Function& kernel, ValueId mask, unsigned lane_count, Body&& body) {
  if (out.constant_bits(mask) == 1) return out.count_up(out.constant(Type::u16, lane_count), 1, body);
  const ValueId left = kernel.add_value(Type::u32);
  Instruction loop{.op = Op::loop,
                   .label = kernel.add_label(),
                   .operands = {out.emit(Op::first_lane, {out.emit(Op::warp_bits, Type::u32, {mask})})},
                   .parameters = {left}};
  loop.regions.push_back(out.collect([&] {
    out.when(out.emit(Op::eq, {left, out.constant(Type::u32, 0)}), [&] { out.jump(Op::break_, loop.label); });
    const ValueId less = out.emit(Op::sub, {left, out.constant(Type::u32, 1)});
    const ValueId below =
        out.emit(Op::bit_and, {less, out.emit(Op::bit_xor, {left, out.constant(Type::u32, UINT32_MAX)})});
    body(out.emit(Op::convert, Type::i64, {out.emit(Op::popcount, {below})}));
    out.jump(Op::continue_, loop.label, {out.emit(Op::bit_and, {left, less})});
  }));
  out.append(std::move(loop));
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
    for (const ValueId operand : std::span(atomic.operands).first(atomic.operands.size() - 1)) {
      arrays.push_back(operand >= varying.size() || varying[operand] ? array_for(out.type(operand)) : 0);
      if (arrays.back() != 0) out.store_element(arrays.back(), lanes, operand);
    }
    const auto operands_of = [&](ValueId lane) {
      Values operands(atomic.operands.begin(), atomic.operands.end() - 1);
      for (std::size_t i = 0; i < operands.size(); ++i) {
        if (arrays[i] != 0) operands[i] = out.load_element(arrays[i], lane, out.type(operands[i]));
      }
      return operands;
    };
    // A swap lets no later miss of the cache begin, while those of loads overlap.
    if (atomic.op == Op::atomic_cas && arrays[0] != 0 &&
        out.type(atomic.operands[0]) == Type::global_pointer) {
      for_each_active_lane(out, kernel, atomic.operands.back(), lane_count, [&](ValueId lane) {
        out.emit(Op::atomic_load, type, {operands_of(lane)[0]}, {0, atomic.immediates[1]});
      });
    }
    for_each_active_lane(out, kernel, atomic.operands.back(), lane_count, [&](ValueId lane) {
      const ValueId old = write_for_one_lane(out, atomic, operands_of(lane));
      if (!atomic.results.empty()) out.store_element(results, lane, old);
    });
    if (!atomic.results.empty()) out.replace(atomic.result(), out.load_element(results, lanes, type));
    return true;
  });
}

}  // namespace isokern::passes

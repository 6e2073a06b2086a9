#include "passes/passes.hpp"
#include "passes/writer.hpp"

namespace isokern::passes {
namespace {

ValueId lane_in_warp(Writer& out, GroupShape shape) {
  ValueId item = shape.items() == 0 ? out.emit(Op::lane, Type::u32, {}) : out.constant(Type::u32, 0);
  for (std::uint64_t axis = 3; axis-- > 0;) {
    if (shape.size[axis] <= 1) continue;
    const ValueId along =
        out.emit(Op::convert, Type::u32, {out.emit(Op::local_index, Type::i64, {}, {axis})});
    item = out.emit(Op::add, {out.emit(Op::mul, {item, out.constant(Type::u32, shape.size[axis])}), along});
  }
  return out.emit(Op::bit_and, {item, out.constant(Type::u32, warp_size - 1)});
}

ValueId source_lane(Writer& out, GroupShape shape, const Instruction& shuffle) {
  const auto mode = static_cast<ShuffleMode>(shuffle.immediates[0]);
  const ValueId given = out.emit(Op::bit_and, {shuffle.operands[2], out.constant(Type::u32, warp_size - 1)});
  if (mode == ShuffleMode::from_lane) return given;
  const ValueId own = lane_in_warp(out, shape);
  const ValueId other = out.emit(mode == ShuffleMode::up     ? Op::sub
                                 : mode == ShuffleMode::down ? Op::add
                                                             : Op::bit_xor,
                                 {own, given});
  return out.emit(Op::select, {out.emit(Op::lt, {other, out.constant(Type::u32, warp_size)}), other, own});
}

// The lanes that agree with this one in every bit.
ValueId matching_lanes(Writer& out, ValueId members, ValueId value) {
  const Type type = out.type(value);
  const auto ballot = [&](ValueId condition) {
    return out.emit(Op::ballot, Type::u32, {members, condition});
  };
  ValueId lanes = ballot(out.constant(Type::boolean, 1));
  for (unsigned bit = 0; bit < width_of(type); ++bit) {
    const ValueId is_set = out.emit(
        Op::ne,
        {out.emit(Op::bit_and, {value, out.constant(type, std::uint64_t{1} << bit)}), out.constant(type, 0)});
    const ValueId flip =
        out.emit(Op::select, {is_set, out.constant(Type::u32, 0), out.constant(Type::u32, UINT32_MAX)});
    lanes = out.emit(Op::bit_and, {lanes, out.emit(Op::bit_xor, {ballot(is_set), flip})});
  }
  return lanes;
}

}  // namespace

void expand_warp_operations(Function& kernel, GroupShape shape) {
  Writer out(kernel);
  out.rewrite([&](Instruction& instruction) {
    if (instruction.op == Op::match) {
      out.replace(instruction.result(),
                  matching_lanes(out, instruction.operands[0], instruction.operands[1]));
      return true;
    }
    if (instruction.op == Op::shuffle) {
      instruction.operands[2] = source_lane(out, shape, instruction);
      instruction.immediates = {};
    }
    return false;
  });
}

}  // namespace isokern::passes

// No flag or intrinsic here leaves LLVM a choice of result, and nothing can be poison.
#include <cmath>

#include "backends/cpu/body_writer.hpp"
#include "platform/failure.hpp"

namespace isokern::backends::cpu {

Typed BodyWriter::pure_value(const Instruction& instruction) {
  const ValueId result = instruction.result();
  const Type type = kernel_.type(result);
  const std::uint64_t immediate = instruction.immediates[0];
  const Typed& first = values_[instruction.operands.empty() ? 0 : instruction.operands[0]];
  switch (instruction.op) {
    case Op::constant:
      spread_constants_[result] = constant(type, immediate, true);
      return constant(type, immediate, false);
    case Op::index: return {type, false, format("%$", std::string_view("xyz").substr(immediate, 1))};
    case Op::grid_size: return {type, false, format("%grid$", immediate)};
    case Op::data: return {type, false, format("@data$", immediate)};
    case Op::dynamic_shared: return convert({Type::u64, false, "%dynamic_address"}, type);
    case Op::dynamic_size: return {type, false, "%dynamic_bytes"};
    case Op::count_lanes: return call("ctpop.i32", type, false, {lane_bits(instruction.operands[0])});
    case Op::warp_bits: return spread(lane_bits(instruction.operands[0]));
    case Op::permute: return permute(spread(first), spread(values_[instruction.operands[1]]));
    case Op::offset: return offset(first, values_[instruction.operands[1]], immediate);
    case Op::convert: return convert(first, type);
    case Op::bitcast: return cast("bitcast", first, type);
    case Op::first_lane:
      return first.vector ? assign(type, false, "extractelement $, i32 0", typed(first)) : first;
    case Op::any:
      return first.vector ? call("vector.reduce.or." + suffix(type, true), type, false, {first}) : first;
    case Op::lane: {
      std::string lanes;
      for (unsigned lane = 0; lane < options_.lane_count; ++lane)
        lanes += format("$$ $", lane == 0 ? "<" : ", ", spell(type, false), lane);
      return {type, true, lanes + ">"};
    }
    default: break;
  }

  std::vector<Typed> in;
  for (const ValueId value : instruction.operands) in.push_back(operand(value, varying_[result]));
  if (instruction.op == Op::select) return select(in[0], in[1], in[2]);
  if (!is_arithmetic(instruction.op))
    internal_error(format("the CPU back end was given `$`", name_of(instruction.op)));
  if (describe(instruction.op).form == Form::compare) return compare(instruction.op, in[0], in[1]);
  return is_float(type) ? float_arithmetic(instruction, in) : integer_arithmetic(instruction, in);
}

Typed BodyWriter::float_arithmetic(const Instruction& instruction, const std::vector<Typed>& in) {
  const Typed& a = in[0];
  const auto intrinsic = [&](std::string_view name, const std::vector<Typed>& arguments) {
    return call(format("$.$", name, suffix(a.type, a.vector)), a.type, a.vector, arguments);
  };
  switch (instruction.op) {
    case Op::add:
    case Op::sub:
    case Op::mul:
    case Op::div: return binary(format("f$", name_of(instruction.op)), a, in[1]);
    case Op::neg: return assign(a.type, a.vector, "fneg $", typed(a));
    case Op::abs: return intrinsic("fabs", in);
    case Op::rint: return intrinsic("nearbyint", in);
    case Op::min:
    case Op::max: return float_extreme(instruction, a, in[1]);
    case Op::copysign: {
      const Typed one = real(a, 1);
      return intrinsic("copysign", {a, select(test("fcmp uno", in[1], in[1]), one, in[1])});
    }
    default: return intrinsic(name_of(instruction.op), in);  // fma, sqrt, floor, ceil, trunc
  }
}

Typed BodyWriter::integer_arithmetic(const Instruction& instruction, const std::vector<Typed>& in) {
  const Typed& a = in[0];
  const bool has_sign = is_signed(a.type);
  const Typed defined_at_the_edge = constant(Type::boolean, 0, false);
  const auto intrinsic = [&](std::string_view name, const std::vector<Typed>& arguments) {
    return call(format("$.$", name, suffix(a.type, a.vector)), a.type, a.vector, arguments);
  };
  const auto count = [&] { return binary("and", in[1], constant(a.type, width_of(a.type) - 1, a.vector)); };
  switch (instruction.op) {
    case Op::div:
    case Op::rem: return divide(instruction, a, in[1]);
    case Op::mul_high: return high_product(a, in[1]);
    case Op::min:
    case Op::max: return intrinsic(format("$$", has_sign ? "s" : "u", name_of(instruction.op)), in);
    case Op::neg: return binary("sub", constant(a.type, 0, a.vector), a);
    case Op::abs: return has_sign ? intrinsic("abs", {a, defined_at_the_edge}) : a;
    case Op::shl: return binary("shl", a, count());
    case Op::shr: return binary(has_sign ? "ashr" : "lshr", a, count());
    case Op::popcount: return intrinsic("ctpop", in);
    case Op::countl_zero: return intrinsic("ctlz", {a, defined_at_the_edge});
    default: return binary(name_of(instruction.op), a, in[1]);  // add, sub, mul, and, or, xor
  }
}

// The divisors that could trap, 0 and -1, are replaced by 1 and their results put in afterwards.
Typed BodyWriter::divide(const Instruction& instruction, const Typed& a, const Typed& b) {
  const bool has_sign = is_signed(a.type);
  const Typed zero = constant(a.type, 0, a.vector), one = constant(a.type, 1, a.vector);
  const Typed by_zero = test("icmp eq", b, zero);
  const Typed negates = has_sign ? test("icmp eq", b, constant(a.type, all_ones(a.type), a.vector))
                                 : constant(Type::boolean, 0, a.vector);
  const Typed divisor = select(binary("or", by_zero, negates), one, b);

  Typed quotient;
  if (a.vector && width_of(a.type) <= 32 && !constant_bits(instruction.operands[1])) {
    // There is no vector integer division, and an f64 quotient of such numbers truncates to the right one.
    const Typed dividend = convert(a, Type::f64);
    quotient =
        cast(has_sign ? "fptosi" : "fptoui", binary("fdiv", dividend, convert(divisor, Type::f64)), a.type);
  } else {
    quotient = binary(has_sign ? "sdiv" : "udiv", a, divisor);
  }
  quotient = select(by_zero, zero, select(negates, binary("sub", zero, a), quotient));
  return instruction.op == Op::div ? quotient : binary("sub", a, binary("mul", quotient, b));
}

Typed BodyWriter::high_product(const Typed& a, const Typed& b) {
  const unsigned width = width_of(a.type);
  const std::string element = format("i$", 2 * width);
  const std::string wide = a.vector ? format("<$ x $>", options_.lane_count, element) : element;
  const auto widen = [&](const Typed& value) {
    return assign(a.type, a.vector, "$ $ to $", is_signed(a.type) ? "sext" : "zext", typed(value), wide).name;
  };
  const std::string x = widen(a), y = widen(b), shift = widen(constant(a.type, width, a.vector));
  const Typed product = assign(a.type, a.vector, "mul $ $, $", wide, x, y);
  const Typed high = assign(a.type, a.vector, "lshr $ $, $", wide, product.name, shift);
  return assign(a.type, a.vector, "trunc $ $ to $", wide, high.name, type_of(a));
}

Typed BodyWriter::compare(Op op, const Typed& a, const Typed& b) {
  if (is_float(a.type)) return test(format("fcmp $$", op == Op::ne ? "u" : "o", name_of(op)), a, b);
  return test(format("icmp $$",
                     op == Op::eq || op == Op::ne ? ""
                     : is_signed(a.type)          ? "s"
                                                  : "u",
                     name_of(op)),
              a, b);
}

Typed BodyWriter::convert(const Typed& value, Type to) {
  const Type from = value.type;
  if (spell(from, false) == spell(to, false)) return {to, value.vector, value.name};
  if (is_pointer(from) || is_pointer(to)) return cast(is_pointer(to) ? "inttoptr" : "ptrtoint", value, to);
  if (is_float(from))
    return is_float(to) ? cast(to == Type::f64 ? "fpext" : "fptrunc", value, to) : saturate(value, to);
  if (is_float(to)) return cast(is_signed(from) ? "sitofp" : "uitofp", value, to);
  return cast(width_of(to) < width_of(from) ? "trunc" : is_signed(from) ? "sext" : "zext", value, to);
}

// LLVM has intrinsics for this, but on x86 it runs them one lane at a time.
Typed BodyWriter::saturate(const Typed& value, Type to) {
  const double past_highest = std::ldexp(1.0, static_cast<int>(width_of(to)) - (is_signed(to) ? 1 : 0));
  const Typed zero = real(value, 0), high = real(value, past_highest),
              low = real(value, is_signed(to) ? -past_highest : 0);
  const Typed below = select(test("fcmp olt", value, high), value, zero);
  const Typed inside = select(test("fcmp ogt", below, low), below, low);
  const Typed converted = cast(is_signed(to) ? "fptosi" : "fptoui", inside, to);
  const Typed most = constant(to, highest(to), value.vector);
  return select(test("fcmp oge", value, high), most, converted);
}

}  // namespace isokern::backends::cpu

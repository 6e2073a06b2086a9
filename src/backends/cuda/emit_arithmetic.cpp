#include "backends/cuda/body_writer.hpp"
#include "platform/failure.hpp"

namespace isokern::backends::cuda {
namespace {

// Without .rn the driver would fuse products into sums.
std::string_view float_instruction(Op op) {
  switch (op) {
    case Op::add: return "add.rn";
    case Op::sub: return "sub.rn";
    case Op::mul: return "mul.rn";
    case Op::div: return "div.rn";
    case Op::fma: return "fma.rn";
    case Op::sqrt: return "sqrt.rn";
    case Op::floor: return "cvt.rmi";
    case Op::ceil: return "cvt.rpi";
    case Op::trunc: return "cvt.rzi";
    case Op::rint: return "cvt.rni";
    case Op::approx_div: return "div.full";
    case Op::approx_sqrt: return "sqrt.approx";
    case Op::approx_exp2: return "ex2.approx";
    case Op::approx_log2: return "lg2.approx";
    case Op::min:
    case Op::max:
    case Op::neg:
    case Op::abs: return name_of(op);
    default: internal_error(format("the CUDA back end was given `$`", name_of(op)));
  }
}

std::uint64_t one_of(Type type) {
  return type == Type::f32 ? to_bits(1.0F) : type == Type::f64 ? to_bits(1.0) : 1;
}

std::string_view space_name(Type pointer) {
  return pointer == Type::private_pointer ? "local" : pointer == Type::shared_pointer ? "shared" : "global";
}

}  // namespace

std::string BodyWriter::pure_value(const Instruction& instruction) {
  const Type type = kernel_.type(instruction.result());
  const Type operand_type = instruction.operands.empty() ? type : kernel_.type(instruction.operands[0]);
  const std::uint64_t immediate = instruction.immediates[0];
  std::vector<std::string> in;
  for (const ValueId operand : instruction.operands) in.push_back(registers_[operand]);

  switch (instruction.op) {
    case Op::constant: return constant(type, immediate);
    case Op::index: return index_[immediate];
    case Op::grid_size: return grid_size_[immediate];
    case Op::local_index:
    case Op::group_size:
    case Op::group_index:
    case Op::group_count: return place_in_group(instruction);
    case Op::data: return typed(type, "mov", format("data$", immediate));
    case Op::offset: return offset(instruction);
    case Op::convert: return convert(in[0], operand_type, type);
    case Op::multiple_of: return in[0];
    case Op::bitcast: return extend(type, out_.assign(type, format("mov.$", bits_type(type)), in[0]));
    case Op::select: return typed(type, "selp", in[1], in[2], in[0]);
    case Op::pick_bytes: return out_.assign(type, "prmt.b32", in[0], in[1], immediate);
    case Op::dot_bytes: {
      const auto sign = [&](unsigned bit) { return (immediate & bit) != 0 ? "s" : "u"; };
      return out_.assign(type, format("dp4a.$32.$32", sign(1), sign(2)), in[0], in[1], in[2]);
    }
    case Op::div:
      if (is_float(type) && constant_bits(instruction.operands[0]) == one_of(type))
        return typed(type, "rcp.rn", in[1]);
      break;
    default: break;
  }
  if (describe(instruction.op).form == Form::compare)
    return compare(instruction.op, operand_type, in[0], in[1]);
  return is_float(type) ? float_arithmetic(instruction.op, type, in)
                        : extend(type, integer_arithmetic(instruction, type, in));
}

std::string BodyWriter::float_arithmetic(Op op, Type type, const std::vector<std::string>& in) {
  if (op == Op::copysign) {
    const std::string is_nan =
        out_.assign(Type::boolean, format("setp.nan.$", register_type(type)), in[1], in[1]);
    const std::string sign = typed(type, "selp", constant(type, 0), in[1], is_nan);
    return typed(type, "copysign", sign, in[0]);
  }
  const std::string_view instruction = float_instruction(op);
  const std::string operands = join(in, ", ", [](const std::string& name) { return name; });
  return typed(type,
               instruction.starts_with("cvt") ? format("$.$", instruction, register_type(type)) : instruction,
               operands);
}

// The result may have stray bits above a narrow type's width.
std::string BodyWriter::integer_arithmetic(const Instruction& instruction, Type type,
                                           const std::vector<std::string>& in) {
  const Op op = instruction.op;
  const auto bitwise = [&](std::string_view name, const std::string& a, const auto& b) {
    return out_.assign(type, format("$.$", name, bits_type(type)), a, b);
  };
  // PTX clamps a count, which it takes as 32 bits.
  const auto count = [&] {
    return out_.assign(Type::u32, "and.b32",
                       size_of(type) == 8 ? out_.assign(Type::u32, "cvt.u32.u64", in[1]) : in[1],
                       width_of(type) - 1);
  };
  switch (op) {
    case Op::add:
    case Op::sub:
    case Op::min:
    case Op::max: return typed(type, name_of(op), in[0], in[1]);
    case Op::mul: return typed(type, "mul.lo", in[0], in[1]);
    case Op::mul_high:
      return size_of(type) >= 4 ? typed(type, "mul.hi", in[0], in[1])
                                : typed(type, "shr", typed(type, "mul.lo", in[0], in[1]), width_of(type));
    case Op::div:
    case Op::rem: return divide(instruction, type, in[0], in[1]);
    case Op::neg: return typed(type, "sub", 0, in[0]);
    case Op::abs: return is_signed(type) ? typed(type, "abs", in[0]) : in[0];
    case Op::bit_and:
    case Op::bit_or:
    case Op::bit_xor: return bitwise(name_of(op), in[0], in[1]);
    case Op::shl: return bitwise("shl", in[0], count());
    case Op::shr: return typed(type, "shr", in[0], count());
    case Op::popcount:
    case Op::countl_zero: return count_bits(op, type, in[0]);
    default: internal_error(format("the CUDA back end was given `$`", name_of(op)));
  }
}

// PTX leaves x / 0, MIN / -1 and the remainder of a negative number to the machine.
std::string BodyWriter::divide(const Instruction& instruction, Type type, const std::string& a,
                               const std::string& b) {
  std::string quotient = typed(type, "div", a, b);
  const std::uint64_t divisor = constant_bits(instruction.operands[1]).value_or(0);
  if (divisor == 0 || divisor == all_ones(type)) {
    if (is_signed(type)) {
      const std::string negated = typed(type, "sub", 0, a);
      quotient = typed(type, "selp", negated, quotient, compare(Op::eq, type, b, "-1"));
    }
    quotient = typed(type, "selp", 0, quotient, compare(Op::eq, type, b, "0"));
  }
  return instruction.op == Op::div ? quotient : typed(type, "sub", a, typed(type, "mul.lo", quotient, b));
}

std::string BodyWriter::count_bits(Op op, Type type, const std::string& a) {
  const std::string bits = extend(unsigned_of_size(size_of(type)), a);
  const std::string count =
      out_.assign(Type::u32, format("$.$", op == Op::popcount ? "popc" : "clz", bits_type(type)), bits);
  if (size_of(type) == 8) return out_.assign(type, "cvt.u64.u32", count);
  return op == Op::popcount || size_of(type) == 4 ? count : typed(type, "sub", count, 32 - width_of(type));
}

std::string BodyWriter::compare(Op op, Type type, const std::string& a, const std::string& b) {
  if (type == Type::boolean) {
    const std::string differ = typed(type, "xor", a, b);
    return op == Op::ne ? differ : typed(type, "not", differ);
  }
  return out_.assign(
      Type::boolean,
      format("setp.$$.$", name_of(op), op == Op::ne && is_float(type) ? "u" : "", register_type(type)), a, b);
}

std::string BodyWriter::extend(Type type, const std::string& value) {
  if (!is_integer(type) || size_of(type) >= 4) return value;
  return is_signed(type) ? out_.assign(type, format("cvt.s32.s$", width_of(type)), value)
                         : out_.assign(type, "and.b32", value, all_ones(type));
}

std::string BodyWriter::convert(const std::string& value, Type from, Type to) {
  if (from == to) return value;
  if (is_pointer(from) && is_pointer(to)) {
    return typed(
        to, to == Type::pointer ? format("cvta.$", space_name(from)) : format("cvta.to.$", space_name(to)),
        value);
  }
  if (from == Type::boolean) {
    const std::string one = constant(to, one_of(to));
    return typed(to, "selp", one, constant(to, 0), value);
  }
  const auto cvt = [&](std::string_view rounding) {
    return out_.assign(to, format("cvt$.$.$", rounding, register_type(to), register_type(from)), value);
  };
  if (is_float(to)) return cvt(from == Type::f32 ? "" : ".rn");
  if (is_float(from)) return saturate(value, from, to);
  return extend(to, bits_type(from) == bits_type(to) ? value : cvt(""));
}

std::string BodyWriter::saturate(const std::string& value, Type from, Type to) {
  std::string result = out_.assign(to, format("cvt.rzi.$.$", register_type(to), register_type(from)), value);
  if (size_of(to) < 4) result = typed(to, "min", result, highest(to));
  if (size_of(to) < 4 && is_signed(to)) result = typed(to, "max", result, sign_extended(to, lowest(to)));
  // Only from f32 to 32 bits does NaN give 0.
  if (from == Type::f32 && size_of(to) <= 4) return result;
  return typed(to, "selp", 0, result,
               out_.assign(Type::boolean, format("setp.nan.$", register_type(from)), value, value));
}

}  // namespace isokern::backends::cuda

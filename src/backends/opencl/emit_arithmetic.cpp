#include <cmath>

#include "backends/opencl/body_writer.hpp"
#include "platform/failure.hpp"

namespace isokern::backends::opencl {
namespace {

[[noreturn]] void unexpected(Op op) {
  internal_error(format("the OpenCL back end was given `$`", name_of(op)));
}

std::string_view symbol_of(Op op) {
  switch (op) {
    case Op::add: return "+";
    case Op::sub: return "-";
    case Op::mul: return "*";
    case Op::div: return "/";
    case Op::rem: return "%";
    case Op::bit_and: return "&";
    case Op::bit_or: return "|";
    case Op::bit_xor: return "^";
    case Op::eq: return "==";
    case Op::ne: return "!=";
    case Op::lt: return "<";
    case Op::le: return "<=";
    default: unexpected(op);
  }
}

std::string listed(const std::vector<std::string>& names) {
  return join(names, ", ", [](const std::string& name) { return name; });
}

std::string_view bits_type(Type type) { return c_type(unsigned_of_size(size_of(type))); }

}  // namespace

std::string BodyWriter::pure_value(const Instruction& instruction) {
  const Op op = instruction.op;
  const Type type = kernel_.type(instruction.result());
  const std::uint64_t immediate = instruction.immediates[0];
  std::vector<std::string> in;
  for (const ValueId value : instruction.operands) in.push_back(names_[value]);

  switch (op) {
    case Op::index:
    case Op::grid_size:
    case Op::group_index: return format("$$", name_of(op), immediate);
    case Op::local_index: return format("get_local_id($)", immediate);
    case Op::group_count:
      return format("grid_size$ / $", immediate, program_.specialisation.shape.size[immediate]);
    case Op::dynamic_size: return "dynamic_size";
    case Op::dynamic_shared: return "(__local uchar*)dynamic_shared";
    case Op::data: return format("tables + $", table_offsets_[immediate]);
    case Op::offset: return format("$ + $ * $", in[0], in[1], constant(Type::i64, immediate));
    case Op::convert: return convert(in[0], kernel_.type(instruction.operands[0]), type);
    case Op::multiple_of: return in[0];
    case Op::bitcast: return format("as_$($)", c_type(type), in[0]);
    case Op::select: return format("$ ? $ : $", in[0], in[1], in[2]);
    default: break;
  }
  if (describe(op).form == Form::compare) return format("$ $ $", in[0], symbol_of(op), in[1]);
  if (describe(op).form == Form::source) unexpected(op);
  return is_float(type) ? float_arithmetic(op, type, in)
                        : before_narrowing(integer_arithmetic(op, type, in), type);
}

// NVIDIA's compiler would compute it in 16 bits, and then forget that a negation can wrap. A mere move will
// not do: the assembler would pack the result in place, over half of a 64-bit number that it came from.
std::string BodyWriter::before_narrowing(const std::string& value, Type to) {
  if (!program_.target.takes_ptx || !is_integer(to) || size_of(to) >= 4) return value;
  functions.insert(R"(uint low_half(uint a) {
  uint result;
  asm("and.b32 %0, %1, 0xffff;" : "=r"(result) : "r"(a));
  return result;
})");
  return format("low_half($)", value);
}

std::string BodyWriter::float_arithmetic(Op op, Type type, const std::vector<std::string>& in) {
  const auto bits = [&](std::size_t i) { return format("as_$($)", bits_type(type), in[i]); };
  switch (op) {
    case Op::neg: return "-" + in[0];
    case Op::abs: return format("fabs($)", in[0]);
    case Op::fma:
    case Op::sqrt:
    case Op::floor:
    case Op::ceil:
    case Op::trunc:
    case Op::rint: return format("$($)", name_of(op), listed(in));
    case Op::copysign:
      return format("copysign($, $ == $ ? $ : $)", in[0], in[1], in[1], in[1], constant(type, 0));
    case Op::min:
    case Op::max: {
      // Elsewhere, fmin and fmax may give either of two zeros.
      if (program_.target.takes_ptx) return format("f$($)", name_of(op), listed(in));
      const std::string tie =
          format("as_$($ $ $)", c_type(type), bits(0), op == Op::min ? "|" : "&", bits(1));
      return format("$ == $ ? $ : ($ $ $) | ($ != $) ? $ : $", in[0], in[1], tie, in[1],
                    op == Op::min ? "<" : ">", in[0], in[0], in[0], in[1], in[0]);
    }
    case Op::approx_div:
    case Op::approx_sqrt:
    case Op::approx_exp2:
    case Op::approx_log2: return approximation(op, in);
    default: return format("$ $ $", in[0], symbol_of(op), in[1]);
  }
}

std::string BodyWriter::approximation(Op op, const std::vector<std::string>& in) {
  if (op == Op::approx_div) {
    functions.insert(R"(float approx_div(float a, float b) {
  float result;
  asm("div.full.f32 %0, %1, %2;" : "=f"(result) : "f"(a), "f"(b));
  return result;
})");
  } else {
    functions.insert(format(R"(float $(float a) {
  float result;
  asm("$.approx.f32 %0, %1;" : "=f"(result) : "f"(a));
  return result;
})",
                            name_of(op),
                            op == Op::approx_sqrt   ? "sqrt"
                            : op == Op::approx_exp2 ? "ex2"
                                                    : "lg2"));
  }
  return format("$($)", name_of(op), listed(in));
}

// The variable that takes the result cuts it to its width.
std::string BodyWriter::integer_arithmetic(Op op, Type type, const std::vector<std::string>& in) {
  // Signed overflow is undefined, and narrow types would be promoted to int.
  const auto wrapping = [&](std::size_t i) {
    return format("($)$", size_of(type) == 8 ? "ulong" : "uint", in[i]);
  };
  const auto count = [&] { return format("($ & $)", in[1], width_of(type) - 1); };
  switch (op) {
    case Op::add:
    case Op::sub:
    case Op::mul: return format("$ $ $", wrapping(0), symbol_of(op), wrapping(1));
    case Op::div:
    case Op::rem: {
      // Dividing by 1 instead gives the right results for MIN / -1.
      const std::string overflows =
          is_signed(type) ? format(" | (($ == $) & ($ == -1))", in[0], constant(type, lowest(type)), in[1])
                          : "";
      return format("$ == 0 ? $ : $ $ (($ == 0)$ ? 1 : $)", in[1], op == Op::div ? "0" : in[0], in[0],
                    symbol_of(op), in[1], overflows, in[1]);
    }
    case Op::mul_high: return format("mul_hi($)", listed(in));
    case Op::min:
    case Op::max: return format("$ $ $ ? $ : $", in[0], op == Op::min ? "<" : ">", in[1], in[0], in[1]);
    case Op::neg: return "-" + wrapping(0);
    case Op::abs: return format("$ < 0 ? -$ : $", in[0], wrapping(0), wrapping(0));
    case Op::shl: return format("$ << $", wrapping(0), count());
    case Op::shr: return format("$ >> $", in[0], count());
    case Op::popcount: return format("popcount(($)$)", bits_type(type), in[0]);
    case Op::countl_zero:
      return format("$ == 0 ? $ : clz(($)$)", in[0], width_of(type), bits_type(type), in[0]);
    default: return format("$ $ $", in[0], symbol_of(op), in[1]);
  }
}

std::string BodyWriter::convert(const std::string& value, Type from, Type to) {
  std::string cast = format("($)$", c_type(to), is_integer(from) ? before_narrowing(value, to) : value);
  if (!is_float(from) || is_float(to)) return cast;
  // Drivers get the edges of convert_T_sat wrong. Both bounds here are exact in either float type.
  const auto bound = [&](double number) {
    return constant(from, from == Type::f32 ? to_bits(static_cast<float>(number)) : to_bits(number));
  };
  const double past_high = std::ldexp(1.0, static_cast<int>(width_of(to)) - (is_signed(to) ? 1 : 0));
  return format("$ != $ ? $ : $ >= $ ? $ : $ <= $ ? $ : $", value, value, constant(to, 0), value,
                bound(past_high), constant(to, highest(to)), value, bound(is_signed(to) ? -past_high : 0),
                constant(to, lowest(to)), cast);
}

}  // namespace isokern::backends::opencl

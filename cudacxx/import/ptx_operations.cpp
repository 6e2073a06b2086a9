#include "import/ptx_operations.hpp"

#include <algorithm>
#include <map>
#include <sstream>

namespace isokern::cudacxx {
namespace {

using enum Sign;

Value word(std::uint64_t bits) { return constant(IK_I32, bits); }
Value inverted(Value value) {
  return apply("xor", {value, constant(value.type, value.type == IK_BOOL ? 1 : ~0ULL)});
}

// PTX clamps the count, where the IR masks it.
Value clamped_shift(const char* name, Value value, Value count, Sign sign) {
  const Value last = word(width_of(value.type) - 1);
  const Value shifted =
      apply(name, {value, convert(apply("min", {count, last}, is_unsigned), value.type)}, sign);
  if (name == std::string("shr") && sign == is_signed) return shifted;
  return select(compare("le", count, last, is_unsigned), shifted, constant(value.type, 0));
}

Value low_bits(ik_type type, Value count) {
  return inverted(clamped_shift("shl", constant(type, ~0ULL), count, is_unsigned));
}
Value low_byte(Value value) { return apply("and", {value, word(255)}); }

Value extract_field(Value value, Value start, Value length, Sign sign) {
  const Value mask = low_bits(value.type, length),
              field = apply("and", {clamped_shift("shr", value, start, sign), mask});
  if (sign == is_unsigned) return field;
  const Value top = clamped_shift("shr", value, apply("add", {start, apply("sub", {length, word(1)})}), sign);
  const Value extends = apply("and", {convert(top, IK_BOOL), compare("ne", length, word(0))});
  return select(extends, apply("or", {field, inverted(mask)}), field);
}

Value insert_field(Value field, Value base, Value start, Value length) {
  const Value mask = clamped_shift("shl", low_bits(base.type, length), start, is_unsigned);
  return apply("or", {apply("and", {base, inverted(mask)}),
                      apply("and", {clamped_shift("shl", field, start, is_unsigned), mask})});
}

Value permute_bytes(Value low, Value high, Value choices) {
  Value result = word(0);
  for (unsigned i = 0; i < 4; ++i) {
    const Value choice = apply("shr", {choices, word(4 * i)});
    const auto has_bit = [&](unsigned bit) { return convert(apply("shr", {choice, word(bit)}), IK_BOOL); };
    const Value place = apply("shl", {choice, word(3)});
    const Value byte = convert(convert(apply("shr", {select(has_bit(2), high, low), place}), IK_I8), IK_I32);
    const Value chosen = low_byte(select(has_bit(3), apply("shr", {byte, word(7)}), byte));
    result = apply("or", {result, apply("shl", {chosen, word(8 * i)})});
  }
  return result;
}

Value look_up_logic(const Values& inputs, Value table) {
  Value result = word(0);
  for (unsigned row = 0; row < 8; ++row) {
    Value term = apply("neg", {apply("and", {apply("shr", {table, word(row)}), word(1)})});
    for (unsigned i = 0; i < 3; ++i)
      term = apply("and", {term, (row >> (2 - i) & 1) != 0 ? inputs[i] : inverted(inputs[i])});
    result = apply("or", {result, term});
  }
  return result;
}

Value comparison(PtxOpcode& opcode, Value a, Value b, Sign sign) {
  if (opcode.take("eq")) return compare("eq", a, b);
  if (opcode.take("ne")) return apply("or", {compare("lt", a, b), compare("lt", b, a)});
  if (opcode.take("lt") || opcode.take("lo")) return compare("lt", a, b, sign);
  if (opcode.take("le") || opcode.take("ls")) return compare("le", a, b, sign);
  if (opcode.take("gt") || opcode.take("hi")) return compare("lt", b, a, sign);
  if (opcode.take("ge") || opcode.take("hs")) return compare("le", b, a, sign);
  opcode.refuse();
}

Value product(PtxOpcode& opcode, Value a, Value b, Sign sign) {
  if (opcode.take("lo")) return apply("mul", {a, b});
  if (opcode.take("hi")) return apply("mul_high", {a, b}, sign);
  if (!opcode.take("wide") || a.type == IK_I64) opcode.refuse();
  const ik_type wide = integer_type(2 * size_of(a.type));
  return apply("mul", {convert(a, wide, sign), convert(b, wide, sign)});
}

Value conversion(PtxOpcode& opcode, const PtxSource& source) {
  static const std::map<std::string, const char*> roundings{
      {"rni", "rint"}, {"rzi", "trunc"}, {"rmi", "floor"}, {"rpi", "ceil"}};
  if (opcode.types.size() != 2) opcode.refuse();
  const PtxType to = opcode.types[0], from = opcode.types[1];
  Value value = source(0, from.type);
  for (const auto& [modifier, rounding] : roundings) {
    if (is_float(from.type) && opcode.take(modifier)) value = apply(rounding, {value});
  }
  opcode.take("rn");
  return convert(value, to.type, is_float(from.type) ? to.sign : from.sign);
}

// An approximation may be exact. With .rn, an operation is written as an fma so that it is not fused.
Value float_operation(PtxOpcode& opcode, const PtxSource& source) {
  static const std::map<std::string, const char*> unary{{"sqrt", "sqrt"}, {"ex2", "exp2"}, {"lg2", "log2"},
                                                        {"sin", "sin"},   {"cos", "cos"},  {"tanh", "tanh"},
                                                        {"abs", "abs"},   {"neg", "neg"}};
  const std::string& name = opcode.name;
  const ik_type type = opcode.types[0].type;
  const bool is_rounded = opcode.take("rn"), flushes = type == IK_F32 && opcode.take("ftz");
  if (!opcode.take("approx")) opcode.take("full");
  const auto number = [&](double value) { return float_constant(type, value); };
  const auto flushed = [&](Value value) {
    if (!flushes) return value;
    return select(compare("lt", apply("abs", {value}), number(0x1p-126)),
                  apply("copysign", {number(0), value}), value);
  };
  const auto in = [&](std::size_t i) { return flushed(source(i, type)); };
  if (unary.contains(name)) return flushed(apply(unary.at(name), {in(0)}));
  if (name == "rcp" || name == "rsqrt")
    return flushed(apply("div", {number(1), name == "rcp" ? in(0) : apply("sqrt", {in(0)})}));
  if (name == "fma" || name == "mad") return flushed(apply("fma", {in(0), in(1), in(2)}));
  if (is_rounded && name == "mul") return flushed(apply("fma", {in(0), in(1), number(-0.0)}));
  if (is_rounded && (name == "add" || name == "sub"))
    return flushed(apply("fma", {in(1), number(name == "add" ? 1 : -1), in(0)}));
  for (const char* plain : {"add", "sub", "mul", "div", "min", "max"}) {
    if (name == plain) return flushed(apply(plain, {in(0), in(1)}));
  }
  opcode.refuse();
}

Value integer_operation(PtxOpcode& opcode, const PtxSource& source) {
  const std::string& name = opcode.name;
  const ik_type type = opcode.types[0].type;
  const Sign sign = opcode.types[0].sign;
  const auto in = [&](std::size_t i) { return source(i, type); };
  for (const char* plain : {"add", "sub", "div", "rem", "min", "max", "and", "or", "xor"}) {
    if (name == plain) return apply(plain, {in(0), in(1)}, sign);
  }
  if (name == "abs" || name == "neg") return apply(name.c_str(), {in(0)});
  if (name == "not") return inverted(in(0));
  if (name == "shl" || name == "shr") return clamped_shift(name.c_str(), in(0), source(1, IK_I32), sign);
  if (name == "popc" || name == "clz")
    return convert(apply(name == "popc" ? "popcount" : "countl_zero", {in(0)}, is_unsigned), IK_I32);
  if (name == "bfind" && sign == is_unsigned)
    return apply("sub",
                 {word(width_of(type) - 1), convert(apply("countl_zero", {in(0)}, is_unsigned), IK_I32)});
  if (name == "brev") return reversed(in(0), 1);
  if (name == "bfe")
    return extract_field(in(0), low_byte(source(1, IK_I32)), low_byte(source(2, IK_I32)), sign);
  if (name == "bfi")
    return insert_field(in(0), in(1), low_byte(source(2, IK_I32)), low_byte(source(3, IK_I32)));
  if (name == "prmt") return permute_bytes(in(0), in(1), in(2));
  if (name == "lop3") return look_up_logic({in(0), in(1), in(2)}, in(3));
  if (name != "mul" && name != "mad") opcode.refuse();
  const Value multiplied = product(opcode, in(0), in(1), sign);
  return name == "mul" ? multiplied : apply("add", {multiplied, source(2, multiplied.type)});
}

}  // namespace

std::optional<PtxType> ptx_type(const std::string& word) {
  if (word == "pred") return PtxType{IK_BOOL};
  if (word == "f32" || word == "f64") return PtxType{word == "f32" ? IK_F32 : IK_F64};
  for (const unsigned bytes : {1, 2, 4, 8}) {
    for (const char kind : {'s', 'u', 'b'}) {
      if (word == kind + std::to_string(8 * bytes))
        return PtxType{integer_type(bytes), kind == 's' ? is_signed : is_unsigned};
    }
  }
  return std::nullopt;
}

PtxOpcode::PtxOpcode(const std::string& text) : text_(text) {
  std::istringstream parts(text);
  std::getline(parts, name, '.');
  for (std::string part; std::getline(parts, part, '.');) {
    if (const std::optional<PtxType> type = ptx_type(part)) {
      types.push_back(*type);
    } else {
      modifiers_.push_back(part);
    }
  }
}

bool PtxOpcode::take(const std::string& modifier) { return std::erase(modifiers_, modifier) != 0; }

void PtxOpcode::refuse() const { throw Refusal("the inline PTX instruction " + text_ + " is not supported"); }

void PtxOpcode::require_all_taken() const {
  if (!modifiers_.empty()) refuse();
}

Value compute_ptx(PtxOpcode& opcode, const PtxSource& source) {
  if (opcode.name == "cvt") return conversion(opcode, source);
  if (opcode.types.size() != 1) opcode.refuse();
  const PtxType type = opcode.types[0];
  if (opcode.name == "mov") return source(0, type.type);
  if (opcode.name == "selp") return select(source(2, IK_BOOL), source(0, type.type), source(1, type.type));
  if (opcode.name == "setp") return comparison(opcode, source(0, type.type), source(1, type.type), type.sign);
  return is_float(type.type) ? float_operation(opcode, source) : integer_operation(opcode, source);
}

}  // namespace isokern::cudacxx

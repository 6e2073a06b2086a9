#include "import/build.hpp"

#include <bit>

namespace isokern::cudacxx {
namespace {

Value exactly(const char* name, ik_type result, const Values& operands, const Immediates& immediates) {
  std::vector<ik_value> ids;
  ids.reserve(operands.size());
  for (const Value& operand : operands) ids.push_back(operand.id);
  Value made{0, result};
  check(ik_build_operation(name, result, ids.data(), ids.size(), immediates.data(), immediates.size(),
                           &made.id));
  return made;
}

ik_type with_sign(ik_type type, Sign sign) {
  return is_integer(type) && sign == Sign::is_unsigned ? static_cast<ik_type>(type + 1) : type;
}

Value as(Value value, ik_type type) {
  return value.type == type ? value : exactly("convert", type, {value}, {});
}

}  // namespace

void check(ik_status status) {
  if (status != IK_OK) throw Refusal(ik_last_error());
}

unsigned size_of(ik_type type) {
  if (is_integer(type)) return 1U << (type - IK_I8) / 2;
  return type == IK_BOOL ? 1 : type == IK_F32 ? 4 : 8;
}

ik_type integer_type(std::uint64_t bytes) {
  return static_cast<ik_type>(IK_I8 + 2 * std::countr_zero(bytes));
}

Value operation(const char* name, ik_type result, const Values& operands, const Immediates& immediates,
                Sign sign) {
  Values typed;
  for (const Value& operand : operands) typed.push_back(as(operand, with_sign(operand.type, sign)));
  return as(exactly(name, with_sign(result, sign), typed, immediates), result);
}

Value apply(const char* name, const Values& operands, Sign sign) {
  return operation(name, operands.at(0).type, operands, {}, sign);
}

Value compare(const char* name, Value a, Value b, Sign sign) {
  return operation(name, IK_BOOL, {a, b}, {}, sign);
}

Value select(Value condition, Value if_true, Value if_false) {
  return operation("select", if_true.type, {condition, if_true, if_false});
}

Value negation(Value condition) { return apply("xor", {condition, constant(IK_BOOL, 1)}); }

Value constant(ik_type type, std::uint64_t bits) {
  return exactly("constant", type, {}, {bits & ~std::uint64_t{0} >> (64 - width_of(type))});
}

Value float_constant(ik_type type, double number) {
  return constant(type, type == IK_F64 ? std::bit_cast<std::uint64_t>(number)
                                       : std::bit_cast<std::uint32_t>(static_cast<float>(number)));
}

Value convert(Value value, ik_type type, Sign sign) {
  if (value.type == type) return value;
  if (type == IK_BOOL)
    return compare("ne", apply("and", {value, constant(value.type, 1)}), constant(value.type, 0));
  if (is_pointer(type) && is_pointer(value.type)) return as(as(value, IK_PTR), type);
  return operation("convert", type, {value}, {}, sign);
}

Value reinterpret(Value value, ik_type type) {
  if (value.type == type || (is_pointer(value.type) && is_pointer(type))) return convert(value, type);
  if (is_pointer(value.type)) {
    const Value address = value.type == IK_PTR_GLOBAL ? value : convert(value, IK_PTR);
    return reinterpret(convert(address, IK_I64, Sign::is_unsigned), type);
  }
  if (!is_pointer(type)) return exactly("bitcast", type, {value}, {});
  return convert(
      convert(reinterpret(value, IK_I64), type == IK_PTR_GLOBAL ? type : IK_PTR, Sign::is_unsigned), type);
}

Value offset(Value pointer, Value index, std::uint64_t stride) {
  return exactly("offset", pointer.type, {pointer, index}, {stride});
}

Value displaced(Value pointer, std::uint64_t bytes) {
  return bytes == 0 ? pointer : offset(pointer, constant(IK_I64, bytes), 1);
}

Value reversed(Value value, unsigned unit) {
  for (unsigned step = unit; step < width_of(value.type); step *= 2) {
    const Value low_halves = constant(value.type, ~std::uint64_t{0} / ((std::uint64_t{1} << step) + 1));
    const Value count = constant(value.type, step);
    const Value up = apply("shl", {apply("and", {value, low_halves}), count});
    value = apply("or", {up, apply("and", {apply("shr", {value, count}, Sign::is_unsigned), low_halves})});
  }
  return value;
}

Value lane_index() {
  Value place = exactly("local_index", IK_I64, {}, {2});
  for (const std::uint64_t axis : {1, 0}) {
    const Value rows = apply("mul", {place, exactly("group_size", IK_I64, {}, {axis})});
    place = apply("add", {rows, exactly("local_index", IK_I64, {}, {axis})});
  }
  return apply("and", {convert(place, IK_I32), constant(IK_I32, 31)});
}

void repeat(Value count, const std::function<void(Value index)>& body) {
  ik_variable counter = 0;
  ik_label loop = 0, finished = 0;
  Value index{0, IK_I64};
  check(ik_build_variable(constant(IK_I64, 0).id, &counter));
  check(ik_build_loop(&loop));
  check(ik_build_read(counter, &index.id));
  check(ik_build_if(compare("le", count, index).id, &finished));
  check(ik_build_break(loop));
  check(ik_build_end(finished));
  body(index);
  check(ik_build_write(counter, apply("add", {index, constant(IK_I64, 1)}).id));
  check(ik_build_end(loop));
}

}  // namespace isokern::cudacxx

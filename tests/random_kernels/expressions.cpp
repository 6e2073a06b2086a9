#include "random_kernels/expressions.hpp"

#include "random_kernels/numbers.hpp"

namespace random_kernels {

Expression apply(std::string_view op, const Expression& a, const Expression& b) {
  return {op, op == "eq" || op == "ne" || op == "lt" || op == "le" ? IK_BOOL : a.type, {a, b}};
}

Expression converted(const Expression& value, ik_type type) {
  if (value.type == type) return value;
  return type == IK_BOOL ? apply("ne", value, constant(value.type, 0)) : Expression{"convert", type, {value}};
}

Expression select(const Expression& condition, const Expression& a, const Expression& b) {
  return {"select", a.type, {condition, a, b}};
}

Bits Expressions::sample(ik_type type) { return sample_value(type, bits()); }

Expression Expressions::leaf(ik_type type, Level level) {
  // Of a few tries, one of this very type and level is best.
  const std::pair<Expression, Level>* found = nullptr;
  for (int tries = 0; tries < 6; ++tries) {
    const auto& offered = leaves_[pick(leaves_.size())];
    if (offered.second > level) continue;
    found = &offered;
    if (offered.first.type == type && (offered.second == level || one_in(2))) break;
  }
  return found != nullptr ? converted(found->first, type) : constant(type, sample(type));
}

Expression Expressions::value(ik_type type, Level level, int depth) {
  if (type == IK_BOOL) return condition(level, depth);
  if (depth <= 0) return one_in(4) ? constant(type, sample(type)) : leaf(type, level);
  // A coarser operand makes uniform values meet varying ones.
  const auto operand = [&] {
    const Level drawn = one_in(6) ? Level::grid : level;
    return value(type, drawn, depth - 1 - static_cast<int>(pick(2)));
  };
  switch (pick(16)) {
    case 0: return {"select", type, {condition(level, depth - 1), operand(), operand()}};
    case 1:
    case 2: {
      const ik_type from = one_in(2) ? pick_from(palette) : static_cast<ik_type>(IK_BOOL + pick(11));
      return converted(value(from, level, depth - 1), type);
    }
    case 3:
    case 4: return converted(input(level), type);
    case 5: return reinterpreted(type, level, depth - 1);
    case 6:
      if (!is_float(type)) return {pick_from({"neg", "abs", "popcount", "countl_zero"}), type, {operand()}};
      if (one_in(8)) return {pick_from({"exp", "log", "sin", "round"}), type, {operand()}};
      return {pick_from({"neg", "abs", "sqrt", "floor", "ceil", "trunc", "rint"}), type, {operand()}};
    case 7:
      if (is_float(type)) return {"fma", type, {operand(), operand(), operand()}};
      return {pick_from({"div", "rem", "shl", "shr", "mul", "and"}),
              type,
              {operand(), constant(type, sample(type))}};
    case 8:
    case 9:
    case 10: return {pick_from({"add", "sub", "mul"}), type, {operand(), operand()}};
    default:
      if (is_float(type) && one_in(40)) return {"fmod", type, {operand(), operand()}};
      if (is_float(type))
        return {pick_from({"add", "mul", "div", "min", "max", "copysign"}), type, {operand(), operand()}};
      return {
          pick_from({"add", "xor", "xor", "or", "and", "min", "max", "shl", "shr", "div", "rem", "mul_high"}),
          type,
          {operand(), operand()}};
  }
}

Expression Expressions::reinterpreted(ik_type type, Level level, int depth) {
  ik_type from = type;
  while (from == type || size_of(from) != size_of(type)) from = static_cast<ik_type>(IK_I8 + pick(10));
  const Expression source = value(from, level, depth);
  return {"bitcast",
          type,
          {is_float(from) ? select(apply("eq", source, source), source, constant(from, 0)) : source}};
}

Expression Expressions::condition(Level level, int depth) {
  const std::size_t choice = pick(10);
  if (choice == 0) return leaf(IK_BOOL, level);
  if (choice == 1 && depth > 0)
    return {pick_from({"and", "or", "xor", "eq", "ne"}),
            IK_BOOL,
            {condition(level, depth - 1), condition(level, depth - 1)}};
  if (choice == 2 && level == Level::item)
    return {pick_from({"lt", "le"}), IK_BOOL, {item, bounded(item_count, Level::grid)}};
  const ik_type type = pick_from(palette);
  if (choice < 6 && is_integer(type)) {
    const Expression low{
        pick_from({"and", "rem"}), type, {value(type, level, depth), constant(type, 1 + pick(3))}};
    return apply(pick_from({"eq", "ne"}), low, constant(type, 0));
  }
  return {pick_from({"lt", "lt", "le", "le", "eq", "ne"}),
          IK_BOOL,
          {value(type, level, depth), value(type, level, 0)}};
}

Expression Expressions::bounded(const Expression& limit, Level level) {
  const ik_type type = pick_from({IK_I32, IK_U32, IK_I64, IK_U8, IK_I16});
  Expression any = value(type, level, one_in(3) ? 1 : 0);
  // Near the item's own number, so that most lanes are adjacent and some are not.
  if (level == Level::item && one_in(2))
    any = apply("add", converted(item, type), value(type, Level::grid, 0));
  any = converted(any, IK_I64);
  const Expression zero = index_constant(0);
  switch (pick(3)) {
    case 0: return apply("min", apply("max", any, zero), apply("sub", limit, index_constant(1)));
    case 1: return converted(apply("rem", converted(any, IK_U64), converted(limit, IK_U64)), IK_I64);
    default: return select(apply("and", apply("le", zero, any), apply("lt", any, limit)), any, zero);
  }
}

Expression Expressions::element(std::size_t array, const Expression& index) const {
  const Role role = program_.arrays[array].role;
  return {"element",
          role == Role::local    ? IK_PTR_PRIVATE
          : role == Role::shared ? IK_PTR_SHARED
                                 : IK_PTR_GLOBAL,
          {index},
          array};
}

Expression Expressions::load(const Expression& address) const {
  return {"load",
          program_.arrays[(address.op == "select" ? address.operands[1] : address).immediate].type,
          {address}};
}

// In this array, or perhaps in its twin.
Expression Expressions::either(std::size_t array, const Expression& index, Level level) {
  const std::vector<Array>& arrays = program_.arrays;
  const bool has_twin = array + 1 < arrays.size() && arrays[array + 1].role == arrays[array].role &&
                        arrays[array + 1].type == arrays[array].type &&
                        arrays[array + 1].length == arrays[array].length &&
                        arrays[array + 1].is_planar == arrays[array].is_planar;
  if (!has_twin || !one_in(4)) return element(array, index);
  return select(condition(level, 0), element(array, index), element(array + 1, index));
}

Expression Expressions::input(Level level) {
  std::size_t array = 0;
  do {
    array = pick(program_.arrays.size());
  } while (program_.arrays[array].role != Role::input);
  const std::size_t length = program_.arrays[array].length;
  if (level != Level::item || one_in(3)) return load(either(array, bounded(item_count, level), level));

  const ik_type type = pick_from({IK_I64, IK_I64, IK_I32, IK_U32});
  const Expression place = converted(one_in(8) ? apply("sub", item_count, item) : item, type);
  const Expression start = apply("mul", place, constant(type, one_in(2) ? 1 : 1 + pick(length)));
  const Expression index = apply("add", start, constant(type, one_in(2) ? 0 : pick(Program::input_margin)));
  return load(either(array, converted(index, IK_I64), level));
}

Expression Expressions::own_element(std::size_t array, const Expression& slot) {
  const Array& owned = program_.arrays[array];
  if (owned.role == Role::local) return either(array, slot, Level::item);
  const Expression index = owned.is_planar
                               ? apply("add", apply("mul", slot, item_count), item)
                               : apply("add", apply("mul", item, constant(IK_I64, owned.length)), slot);
  return either(array, index, Level::item);
}

Expression Expressions::own_element(std::size_t array) {
  const std::size_t length = program_.arrays[array].length;
  if (length == 1 || one_in(2)) return own_element(array, constant(IK_I64, pick(length)));
  return own_element(array, bounded(constant(IK_I64, length), pick_from({Level::grid, Level::item})));
}

}  // namespace random_kernels

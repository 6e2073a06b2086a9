#include "passes/algebra.hpp"

#include "ir/fold.hpp"
#include "passes/alignment.hpp"

namespace isokern::passes {

std::size_t Algebra::Table::bucket_of(const Key& key) const {
  std::uint64_t hash = key.immediate ^ key.immediate >> 29;
  for (const std::uint64_t part : {static_cast<unsigned>(key.op) << 8 | static_cast<unsigned>(key.type),
                                   key.operands[0], key.operands[1], key.operands[2]}) {
    hash = (hash + part) * 0x9e3779b97f4a7c15;
  }
  return hash >> (64 - std::countr_zero(buckets_.size()));
}

ValueId Algebra::Table::find(const Key& key) const {
  for (std::uint32_t at = buckets_[bucket_of(key)]; at != 0; at = entries_[at - 1].older) {
    if (entries_[at - 1].key == key) return entries_[at - 1].value;
  }
  return 0;
}

void Algebra::Table::add(const Key& key, ValueId value) {
  entries_.push_back({key, value, 0});
  const bool is_crowded = 2 * entries_.size() > buckets_.size();
  if (is_crowded) buckets_.assign(4 * buckets_.size(), 0);
  for (std::size_t at = is_crowded ? 0 : entries_.size() - 1; at < entries_.size(); ++at)
    entries_[at].older =
        std::exchange(buckets_[bucket_of(entries_[at].key)], static_cast<std::uint32_t>(at + 1));
}

void Algebra::Table::shrink_to(std::size_t size) {
  for (; entries_.size() > size; entries_.pop_back())
    buckets_[bucket_of(entries_.back().key)] = entries_.back().older;
}

Region Algebra::take_constants() {
  known_.shrink_to(0);
  known_constants_.shrink_to(0);
  return std::exchange(constants_, {});
}

ValueId Algebra::constant(Type type, std::uint64_t bits) {
  const Key key{Op::constant, type, {}, bits & all_ones(type)};
  ValueId value = known_constants_.find(key);
  if (value != 0) return value;
  out_.write_into(constants_, [&] { value = out_.constant(type, bits); });
  known_constants_.add(key, value);
  return value;
}

ValueId Algebra::build(Op op, Type type, std::array<ValueId, 3> operands, std::uint64_t immediate) {
  if (op == Op::constant) return constant(type, immediate);
  if (kind_of(op) == Kind::commutes && out_.constant_bits(operands[0])) std::swap(operands[0], operands[1]);
  const Key key{op, type, operands, immediate};
  if (const ValueId found = known_.find(key)) return found;

  ValueId value = fold_constants(key);
  if (value == 0) value = apply_rules(key);
  if (value == 0)
    value = out_.emit(op, type, {operands.begin(), std::ranges::find(operands, 0U)}, {immediate});
  known_.add(key, value);
  return value;
}

ValueId Algebra::share_load(const Instruction& load) {
  const Key key{
      load.op, out_.type(load.result()), {load.operands.front(), load.operands.back()}, load.immediates[1]};
  if (const ValueId first = known_.find(key)) return first;
  known_.add(key, load.result());
  return load.result();
}

ValueId Algebra::fold_constants(const Key& key) {
  std::array<std::uint64_t, 3> bits{};
  std::size_t count = 0;
  for (; count < 3 && key.operands[count] != 0; ++count) {
    const auto known = out_.constant_bits(key.operands[count]);
    if (!known) return 0;
    bits[count] = *known;
  }
  const auto folded =
      count == 0 ? std::nullopt : fold(key.op, key.type, out_.type(key.operands[0]), {bits.data(), count});
  return folded ? constant(key.type, *folded) : 0;
}

std::pair<ValueId, std::int64_t> Algebra::split_constant(ValueId value) const {
  const Definition made = out_.definition(value);
  const auto added = made.op == Op::add ? out_.integer_constant(made.operands[1]) : std::nullopt;
  return {added ? made.operands[0] : value, added.value_or(0)};
}

bool Algebra::is_widened_bool(ValueId value) const {
  const Definition made = out_.definition(value);
  return made.op == Op::convert && is_integer(out_.type(value)) &&
         out_.type(made.operands[0]) == Type::boolean;
}

ValueId Algebra::apply_rules(const Key& key) {
  const auto [a, b, c] = key.operands;
  const Definition first = out_.definition(a);
  switch (key.op) {
    case Op::add:
    case Op::sub: return is_integer(key.type) ? simplify_sum(key.op, key.type, a, b) : 0;
    case Op::mul: return is_integer(key.type) ? simplify_product(key.type, a, b) : 0;
    case Op::div: return simplify_division(key.type, a, b);
    case Op::rem: {
      const std::uint64_t divisor = out_.constant_bits(b).value_or(0);
      return !is_signed(key.type) && std::has_single_bit(divisor)
                 ? binary(Op::bit_and, a, constant(key.type, divisor - 1))
                 : 0;
    }
    case Op::shl:
    case Op::shr: return out_.constant_bits(b) == 0 ? a : 0;
    case Op::neg: return first.op == Op::neg ? first.operands[0] : 0;
    case Op::bit_and:
    case Op::bit_or:
    case Op::bit_xor: return simplify_logic(key.op, key.type, a, b);
    case Op::ne: return is_widened_bool(a) && out_.constant_bits(b) == 0 ? first.operands[0] : 0;
    case Op::select: return simplify_select(key.type, a, b, c);
    case Op::convert: return simplify_conversion(key.type, a);
    case Op::bitcast:
      if (is_float(key.type) == is_float(out_.type(a))) return build(Op::convert, key.type, {a});
      return first.op == Op::bitcast ? build(Op::bitcast, key.type, {first.operands[0]}) : 0;
    case Op::offset: return simplify_offset(key.type, a, b, key.immediate);
    default: return 0;
  }
}

// Constants move outwards, so that neighbouring addresses share all but a displacement.
ValueId Algebra::simplify_sum(Op op, Type type, ValueId a, ValueId b) {
  const auto signed_for = [&](std::uint64_t bits) { return op == Op::sub ? 0 - bits : bits; };
  const auto [x, x_added] = split_constant(a);
  if (const auto bits = out_.constant_bits(b)) {
    if (*bits == 0) return a;
    return x == a && op == Op::add
               ? 0
               : binary(Op::add, x, constant(type, static_cast<std::uint64_t>(x_added) + signed_for(*bits)));
  }
  const auto [y, y_added] = split_constant(b);
  if (x == a && y == b) return 0;
  const ValueId added =
      constant(type, static_cast<std::uint64_t>(x_added) + signed_for(static_cast<std::uint64_t>(y_added)));
  return binary(Op::add, binary(op, x, y), added);
}

ValueId Algebra::simplify_product(Type type, ValueId a, ValueId b) {
  const auto factor = out_.constant_bits(b);
  if (!factor) return 0;
  if (*factor <= 1) return *factor == 0 ? b : a;
  const auto [x, added] = split_constant(a);
  return x == a ? 0
                : binary(Op::add, binary(Op::mul, x, b),
                         constant(type, static_cast<std::uint64_t>(added) * *factor));
}

// Dividing by a power of two is exact as a product, if the reciprocal is a normal number too.
ValueId Algebra::simplify_division(Type type, ValueId a, ValueId b) {
  const auto bits = out_.constant_bits(b);
  if (!bits) return 0;
  if (is_integer(type)) {
    return !is_signed(type) && std::has_single_bit(*bits)
               ? binary(Op::shr, a, constant(type, std::countr_zero(*bits)))
               : 0;
  }
  const int fraction_bits = type == Type::f32 ? 23 : 52;
  const std::uint64_t twice_bias = type == Type::f32 ? 254 : 2046, exponent = *bits >> fraction_bits;
  if (std::countr_zero(*bits) < fraction_bits || exponent == 0 || exponent >= twice_bias) return 0;
  return binary(Op::mul, a, constant(type, (twice_bias - exponent) << fraction_bits));
}

ValueId Algebra::simplify_logic(Op op, Type type, ValueId a, ValueId b) {
  const auto bits = out_.constant_bits(b);
  const Definition left = out_.definition(a), right = out_.definition(b);
  if (bits == 0) return op == Op::bit_and ? b : a;
  if (a == b) return op == Op::bit_xor ? constant(type, 0) : a;
  if (is_widened_bool(a) && is_widened_bool(b)) {
    return build(Op::convert, type, {binary(op, left.operands[0], right.operands[0])});
  }
  if (bits != all_ones(type)) return 0;
  if (op != Op::bit_xor) return op == Op::bit_and ? a : b;

  if (left.op == Op::bit_xor && left.operands[1] == b) return left.operands[0];
  if (describe(left.op).form != Form::compare) return 0;
  const auto [x, y, unused] = left.operands;
  if (left.op == Op::eq || left.op == Op::ne) return build(left.op == Op::eq ? Op::ne : Op::eq, type, {x, y});
  // With a NaN, both x < y and y <= x are false.
  return is_float(out_.type(x)) ? 0 : build(left.op == Op::lt ? Op::le : Op::lt, type, {y, x});
}

ValueId Algebra::simplify_select(Type type, ValueId condition, ValueId a, ValueId b) {
  if (const auto known = out_.constant_bits(condition)) return *known != 0 ? a : b;
  if (a == b) return a;
  const Definition test = out_.definition(condition);
  if (test.op == Op::bit_xor && out_.constant_bits(test.operands[1]) == 1)
    return build(Op::select, type, {test.operands[0], b, a});
  if (type != Type::boolean) return 0;
  // No target selects between masks directly.
  const ValueId otherwise = binary(Op::bit_xor, condition, constant(type, 1));
  return binary(Op::bit_or, binary(Op::bit_and, condition, a), binary(Op::bit_and, otherwise, b));
}

ValueId Algebra::simplify_conversion(Type type, ValueId a) {
  const Type from = out_.type(a);
  if (from == type) return a;
  if (!is_integer(from) || !is_number(type)) return 0;

  const Definition made = out_.definition(a);
  if (const Type first = out_.type(made.operands[0]);
      made.op == Op::convert && contains(Types::bits, first)) {
    const bool kept_value = is_signed(first) ? is_signed(from) && width_of(from) >= width_of(first)
                                             : highest(from) >= highest(first);
    const bool keeps_low_bits_only = is_integer(type) && width_of(type) <= width_of(from);
    if (kept_value || keeps_low_bits_only) return build(Op::convert, type, {made.operands[0]});
  }

  // A constant moves out of a narrowing always, and out of a widening if adding it cannot carry.
  const auto [x, added] = split_constant(a);
  if (x == a || !is_integer(type)) return 0;
  if (width_of(type) > width_of(from) &&
      (added < 0 || std::bit_width(static_cast<std::uint64_t>(added)) > trailing_zeros(out_, x)))
    return 0;
  return binary(Op::add, build(Op::convert, type, {x}), constant(type, static_cast<std::uint64_t>(added)));
}

// The result is at most one constant offset, in bytes, on top of variable ones.
ValueId Algebra::simplify_offset(Type type, ValueId base, ValueId index, std::uint64_t stride) {
  const auto displaced = [&](ValueId pointer, std::uint64_t bytes) {
    return build(Op::offset, type, {pointer, constant(Type::i64, bytes)}, 1);
  };
  const Definition inner = out_.definition(base);
  const auto inner_bytes = inner.op == Op::offset ? out_.constant_bits(inner.operands[1]) : std::nullopt;

  if (const auto count = out_.constant_bits(index)) {
    if (*count * stride == 0) return base;
    if (inner_bytes) return displaced(inner.operands[0], *inner_bytes + *count * stride);
    return stride == 1 ? 0 : displaced(base, *count * stride);
  }
  if (inner_bytes)
    return displaced(build(Op::offset, type, {inner.operands[0], index}, stride), *inner_bytes);
  const auto [x, added] = split_constant(index);
  return x == index ? 0
                    : displaced(build(Op::offset, type, {base, x}, stride),
                                static_cast<std::uint64_t>(added) * stride);
}

}  // namespace isokern::passes

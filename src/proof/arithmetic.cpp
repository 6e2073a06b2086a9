#include "proof/arithmetic.hpp"

#include <algorithm>

#include "ir/fold.hpp"
#include "ir/semantics.hpp"

namespace isokern::proof {
namespace {

using namespace ir;

struct SignedBounds {
  std::int64_t low, high;
};

Bounds as_unsigned(const Range& range) { return range.bounds(Type::u64); }

SignedBounds as_signed(Type type, const Range& range) {
  const auto [low, high] = range.bounds(type);
  return {sign_extended(type, low ^ lowest(type)), sign_extended(type, high ^ lowest(type))};
}

bool is_natural(Type type, const Range& range) { return range.bounds(type).low >= lowest(type); }

// Signed ends go in as their bits.
template <class T>
Range from_to(Type type, T low, T high, unsigned zeros = 0) {
  return Range::arc(type, to_bits(low), to_bits(high) - to_bits(low), zeros);
}

std::uint64_t magnitude(std::int64_t number) { return number < 0 ? 0 - to_bits(number) : to_bits(number); }

Bounds magnitudes(Type type, const Range& range) {
  if (is_natural(type, range)) return as_unsigned(range);
  const auto [low, high] = as_signed(type, range);
  return {high < 0 ? magnitude(high) : range.has_zero() ? 0U : 1U, std::max(magnitude(low), magnitude(high))};
}

Range negated(Type type, const Range& a) { return Range::arc(type, 0 - a.first - a.span, a.span, a.zeros); }

Range sum(Type type, const Range& a, const Range& b) {
  const std::uint64_t span = a.span > a.mask - b.span ? a.mask : a.span + b.span;
  return Range::arc(type, a.first + b.first, span, std::min(a.zeros, b.zeros));
}

// Any integers with the same low bits give the same product, so each arc is laid out from its signed start.
Range product(Type type, const Range& a, const Range& b) {
  const Range any = Range::whole(type, a.zeros + b.zeros);
  const std::int64_t a_low = sign_extended(type, a.first), b_low = sign_extended(type, b.first);
  if (a.span > INT64_MAX - to_bits(a_low) || b.span > INT64_MAX - to_bits(b_low)) return any;
  std::int64_t low = INT64_MAX, high = INT64_MIN;
  for (const std::int64_t x : {a_low, from_bits<std::int64_t>(to_bits(a_low) + a.span)}) {
    for (const std::int64_t y : {b_low, from_bits<std::int64_t>(to_bits(b_low) + b.span)}) {
      const std::int64_t corner = semantics::binary<Op::mul>(x, y);
      if (semantics::high_product(x, y) != corner >> 63) return any;
      low = std::min(low, corner);
      high = std::max(high, corner);
    }
  }
  return from_to(type, low, high, a.zeros + b.zeros);
}

Range high_half(Type type, const Range& a, const Range& b) {
  if (!is_natural(type, a) || !is_natural(type, b)) return Range::whole(type);
  const Bounds x = as_unsigned(a), y = as_unsigned(b);
  return Range::arc(type, 0, fold(Op::mul_high, type, type, std::array{x.high, y.high}).value_or(a.mask));
}

Range quotient(Type type, const Range& a, const Range& b) {
  // Dividing by zero gives zero.
  const Bounds by = magnitudes(type, b), size = magnitudes(type, a);
  const std::uint64_t most = size.high / std::max<std::uint64_t>(by.low, 1);
  if (is_natural(type, a) && is_natural(type, b))
    return from_to(type, by.low == 0 ? 0 : size.low / by.high, most);
  if (!is_natural(type, b) || by.low == 0)
    return most > highest(type) ? Range::whole(type) : from_to(type, 0 - most, most);
  const SignedBounds x = as_signed(type, a), y = as_signed(type, b);
  return from_to(type, x.low / y.low, x.high / (x.high < 0 ? y.high : y.low));
}

Range remainder(Type type, const Range& a, const Range& b) {
  const Bounds by = magnitudes(type, b);
  if (magnitudes(type, a).high < by.low) return a;
  // It has the sign of the dividend, which is what a divisor of zero leaves.
  const std::uint64_t most = by.low == 0 ? UINT64_MAX : by.high - 1;
  if (is_natural(type, a)) return Range::arc(type, 0, std::min(as_unsigned(a).high, most));
  const auto [low, high] = as_signed(type, a);
  return from_to(type, 0 - std::min(magnitude(low), most), high < 0 ? 0 : std::min(to_bits(high), most));
}

Bounds shift_counts(Type type, const Range& count) {
  const Bounds bounds = as_unsigned(count);
  return bounds.high < width_of(type) ? bounds : Bounds{0, width_of(type) - 1};
}

Range shifted_left(Type type, const Range& a, const Range& count) {
  const auto [least, most] = shift_counts(type, count);
  return product(
      type, a,
      from_to(type, std::uint64_t{1} << least, std::uint64_t{1} << most, static_cast<unsigned>(least)));
}

Range shifted_right(Type type, const Range& a, const Range& count) {
  const auto [least, most] = shift_counts(type, count);
  if (is_natural(type, a)) return from_to(type, as_unsigned(a).low >> most, as_unsigned(a).high >> least);
  const auto [low, high] = as_signed(type, a);
  return from_to(type, low >> least, high >> (high < 0 ? most : least));
}

Range bitwise(Op op, Type type, const Range& a, const Range& b) {
  const Bounds x = as_unsigned(a), y = as_unsigned(b);
  if (op == Op::bit_and) return Range::arc(type, 0, std::min(x.high, y.high), std::max(a.zeros, b.zeros));
  const std::uint64_t used = x.high | y.high, filled = used == 0 ? 0 : UINT64_MAX >> std::countl_zero(used);
  return from_to(type, op == Op::bit_or ? std::max(x.low, y.low) : 0, filled);
}

Range truth(bool always, bool never) {
  return always || never ? Range::only(Type::boolean, always ? 1 : 0) : Range::whole(Type::boolean);
}

}  // namespace

Range compute(Op op, Type type, const Range& a, const Range& b) {
  const Bounds x = a.bounds(type), y = b.bounds(type);
  const auto are_equal = [&] { return a.is_single() && a == b; };
  switch (op) {
    case Op::add: return sum(type, a, b);
    case Op::sub: return sum(type, a, negated(type, b));
    case Op::neg: return negated(type, a);
    case Op::min: return Range::within(type, {std::min(x.low, y.low), std::min(x.high, y.high)});
    case Op::max: return Range::within(type, {std::max(x.low, y.low), std::max(x.high, y.high)});
    case Op::eq: return truth(are_equal(), !meet(a, b));
    case Op::ne: return truth(!meet(a, b), are_equal());
    case Op::lt: return truth(x.high < y.low, x.low >= y.high);
    case Op::le: return truth(x.high <= y.low, x.low > y.high);
    default: break;
  }
  if (a.is_single() && b.is_single()) {
    if (const auto bits = fold(op, type, type, std::array{a.first, b.first})) return Range::only(type, *bits);
  }
  switch (op) {
    case Op::mul: return product(type, a, b);
    case Op::mul_high: return high_half(type, a, b);
    case Op::div: return quotient(type, a, b);
    case Op::rem: return remainder(type, a, b);
    case Op::abs: return from_to(type, magnitudes(type, a).low, magnitudes(type, a).high);
    case Op::shl: return shifted_left(type, a, b);
    case Op::shr: return shifted_right(type, a, b);
    case Op::bit_and:
    case Op::bit_or:
    case Op::bit_xor: return bitwise(op, type, a, b);
    case Op::popcount:
    case Op::countl_zero: return Range::arc(type, 0, width_of(type));
    default: return Range::whole(type);
  }
}

Range convert(Type from, Type to, const Range& range) {
  if (width_of(to) <= width_of(from)) return Range::arc(to, range.first, range.span, range.zeros);
  if (!is_signed(from)) return from_to(to, as_unsigned(range).low, as_unsigned(range).high, range.zeros);
  return from_to(to, as_signed(from, range).low, as_signed(from, range).high, range.zeros);
}

}  // namespace isokern::proof

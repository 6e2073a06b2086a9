#include "proof/range.hpp"

#include <algorithm>

namespace isokern::proof {
namespace {

using ir::Type;

std::uint64_t low_bits(unsigned count) { return count >= 64 ? UINT64_MAX : (std::uint64_t{1} << count) - 1; }

Range make(std::uint64_t mask, std::uint64_t first, std::uint64_t span, unsigned zeros) {
  const std::uint64_t longest = mask & ~low_bits(zeros);
  span = std::min(span, mask) & longest;
  first = span == longest ? 0 : first & mask;
  return {first, span, mask, span == 0 ? static_cast<unsigned>(std::countr_zero(first | ~mask)) : zeros};
}

// The span of an arc that starts where `a` does, and has both.
std::uint64_t span_over(const Range& a, const Range& b) {
  const std::uint64_t offset = (b.first - a.first) & a.mask;
  return b.span > a.mask - offset ? a.mask : std::max(a.span, offset + b.span);
}

std::optional<Range> multiples_in(std::uint64_t mask, std::uint64_t first, std::uint64_t span,
                                  unsigned zeros) {
  const std::uint64_t skipped = (0 - first) & low_bits(zeros) & mask;
  if (skipped > span) return std::nullopt;
  return make(mask, first + skipped, span - skipped, zeros);
}

}  // namespace

Range Range::arc(Type type, std::uint64_t first, std::uint64_t span, unsigned zeros) {
  return make(all_ones(type), first, span, zeros);
}

Range Range::within(Type type, Bounds bounds) {
  return arc(type, bounds.low ^ lowest(type), bounds.high - bounds.low);
}

bool Range::contains(const Range& other) const {
  return zeros <= other.zeros && (span == (mask & ~low_bits(zeros)) || span_over(*this, other) == span);
}

Bounds Range::bounds(Type type) const {
  const std::uint64_t low = first ^ lowest(type);
  return span > mask - low ? Bounds{0, mask} : Bounds{low, low + span};
}

Range join(const Range& a, const Range& b) {
  const std::uint64_t from_a = span_over(a, b), from_b = span_over(b, a);
  return make(a.mask, from_a <= from_b ? a.first : b.first, std::min(from_a, from_b),
              std::min(a.zeros, b.zeros));
}

std::optional<Range> meet(const Range& a, const Range& b) {
  const auto part = [&](std::uint64_t first, std::uint64_t span) {
    return multiples_in(a.mask, first, span, std::max(a.zeros, b.zeros));
  };
  const std::uint64_t b_from_a = (b.first - a.first) & a.mask, a_from_b = (a.first - b.first) & a.mask;
  const bool b_starts_in_a = b_from_a <= a.span, a_starts_in_b = a_from_b <= b.span;
  // They overlap at both ends, which no one arc can say.
  if (b_starts_in_a && a_starts_in_b) return a.span <= b.span ? part(a.first, a.span) : part(b.first, b.span);
  if (b_starts_in_a) return part(b.first, std::min(b.span, a.span - b_from_a));
  if (a_starts_in_b) return part(a.first, std::min(a.span, b.span - a_from_b));
  return std::nullopt;
}

Range widen(Type type, const Range& before, const Range& grown) {
  const Range both = join(before, grown);
  const Bounds old = before.bounds(type);
  Bounds wide = both.bounds(type);
  // From halfway, a counter can take a step without wrapping.
  const std::uint64_t zero = lowest(type), top = both.mask, halfway_up = zero + (top - zero) / 2;
  if (wide.high > old.high) wide.high = wide.high <= halfway_up ? halfway_up : std::max(wide.high, top - 1);
  if (wide.low < old.low) wide.low = wide.low >= zero ? zero : wide.low >= zero / 2 ? zero / 2 : 0;
  const unsigned zeros = before.is_single() || both.zeros == before.zeros ? both.zeros : 0;
  return multiples_in(top, wide.low ^ zero, wide.high - wide.low, zeros).value_or(Range::whole(type));
}

}  // namespace isokern::proof

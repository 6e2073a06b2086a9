#include "passes/alignment.hpp"

#include <algorithm>

namespace isokern::passes {
namespace {

// `budget` bounds the search, which is over a graph and could otherwise take exponential time.
unsigned search(const Writer& writer, ValueId value, int& budget) {
  const Type type = writer.type(value);
  if (--budget < 0 || !(is_integer(type) || is_pointer(type))) return 0;
  const Definition made = writer.definition(value);
  const auto of = [&](std::size_t operand) { return search(writer, made.operands[operand], budget); };
  const auto of_immediate = static_cast<unsigned>(std::countr_zero(made.immediate));
  const auto capped = [&](unsigned zeros) { return std::min(zeros, width_of(type)); };
  switch (made.op) {
    case Op::constant:
    case Op::multiple_of: return capped(of_immediate);
    case Op::add:
    case Op::sub:
    case Op::min:
    case Op::max: return std::min(of(0), of(1));
    case Op::mul: return capped(of(0) + of(1));
    case Op::bit_and: return std::max(of(0), of(1));
    case Op::shl:
      return capped(
          of(0) + static_cast<unsigned>(writer.constant_bits(made.operands[1]).value_or(0) % width_of(type)));
    case Op::convert:
      return is_integer(type) && is_integer(writer.type(made.operands[0])) ? capped(of(0)) : 0;
    case Op::offset: return std::min(of(0), of(1) + of_immediate);
    default: return 0;
  }
}

}  // namespace

unsigned trailing_zeros(const Writer& writer, ValueId value) {
  int budget = 64;
  return search(writer, value, budget);
}

}  // namespace isokern::passes

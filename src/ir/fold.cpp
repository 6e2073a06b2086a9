#include "ir/fold.hpp"

#include "ir/semantics.hpp"
#include "isokern/c/math.h"
#include "platform/processor.hpp"

namespace isokern::ir {
namespace {

template <Op op, class T>
std::uint64_t evaluate(std::span<const std::uint64_t> operands) {
  constexpr Form form = describe(op).form;
  const auto at = [&](std::size_t i) { return from_bits<T>(operands[i]); };
  if constexpr (form == Form::unary) {
    return to_bits(semantics::unary<op>(at(0)));
  } else if constexpr (form == Form::binary) {
    return to_bits(semantics::binary<op>(at(0), at(1)));
  } else if constexpr (form == Form::compare) {
    return semantics::compare<op>(at(0), at(1));
  } else if constexpr (sizeof(T) == 4) {
    return to_bits(ik_fma_f32(at(0), at(1), at(2)));
  } else {
    return to_bits(ik_fma_f64(at(0), at(1), at(2)));
  }
}

}  // namespace

std::optional<std::uint64_t> fold(Op op, Type result, Type operand, std::span<const std::uint64_t> operands) {
  if (op == Op::bitcast || op == Op::any || op == Op::first_lane) return operands[0];
  const platform::IeeeFloatMode ieee;
  std::optional<std::uint64_t> folded;
  visit_type(operand, [&]<class T>(T) {
    if (op == Op::convert && !is_pointer(result) && !is_pointer(operand)) {
      folded = visit_type(
          result, [&]<class To>(To) { return to_bits(semantics::convert<To>(from_bits<T>(operands[0]))); });
    }
    semantics::visit_arithmetic(op, [&]<Op known>(std::integral_constant<Op, known>) {
      if constexpr (semantics::accepts<T>(known)) folded = evaluate<known, T>(operands);
    });
  });
  return folded;
}

}  // namespace isokern::ir

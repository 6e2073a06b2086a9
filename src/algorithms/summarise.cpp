// The usual reductions, in terms of the general one.
#include <algorithm>

#include "algorithms/algorithms.hpp"

namespace isokern::algorithms {
namespace {

bool is_plain_integer(const Layout& layout) {
  return layout.fields.size() == 1 && layout.size == size_of(layout.fields[0].type) &&
         !is_float(layout.fields[0].type);
}

std::uint64_t count_along(const Expression& input, Axis axis) {
  return axis ? input.shape[*axis] : input.size();
}

// The shape of a result, with an extent of 1 in place of the axis so that it broadcasts against the input.
Extents kept_shape(const Expression& input, Axis axis) {
  if (!axis) return {};
  Extents shape = input.shape;
  shape.extents[*axis] = 1;
  return shape;
}

TypedArray sum(const Expression& input, Axis axis) {
  if (count_along(input, axis) == 0) return TypedArray::zeros(input.layout, kept_shape(input, axis).size());
  return reduce(input, axis, Operator::of_each_field("add", input.layout.types()));
}

Expression mean(const Expression& input, Axis axis) {
  if (!std::ranges::all_of(input.layout.types(), ir::is_float))
    refuse("a mean of structs needs floating-point members, not $", input.layout.text());
  Expression result = Expression::borrowing(sum(input, axis), kept_shape(input, axis));
  const Expression count = Expression::of_number(count_along(input, axis));
  for (std::size_t i = 0; i < result.fields.size(); ++i)
    result.fields[i] = apply("div", input.layout.fields[i].type, {result.field(i), count}).fields[0];
  return result;
}

// Two passes. The sum of the deviations corrects for the rounding of the mean.
TypedArray variance(const Expression& input, Axis axis) {
  const Type type = input.layout.number_type("the elements of a variance");
  const auto on = [&](std::string_view operation, const Expression& a, const Expression& b) {
    return apply(operation, type, {a, b});
  };
  const Expression deviation =
      on("sub", input, Expression::borrowing(evaluate(mean(input, axis)), kept_shape(input, axis)));
  const Expression sums =
      Expression::borrowing(sum(Expression::zipped({deviation, on("mul", deviation, deviation)}), axis));
  const std::uint64_t count = count_along(input, axis);
  const Expression drift = on("mul", sums.field(0), on("div", sums.field(0), Expression::of_number(count)));
  const Expression spread = apply("abs", type, {on("sub", sums.field(1), drift)});
  return evaluate(on("div", spread, Expression::of_number(std::max<std::uint64_t>(count, 1) - 1)));
}

TypedArray place_of_extreme(const Expression& input, Axis axis, bool greatest) {
  const Type type = input.layout.number_type("the elements of an argmin or argmax");
  Extents along = input.shape;
  for (unsigned i = 0; axis && i < 3; ++i) along.extents[i] = i == *axis ? along[i] : 1;
  const Operator better{greatest ? "argmax" : "argmin", [greatest](const Tuple& a, const Tuple& b) {
                          const auto beats = [&](const AnyValue& x, const AnyValue& y) -> Condition {
                            const auto holds = [](const char* test, const AnyValue& p, const AnyValue& q) {
                              return compute(test, {p, q}).as<bool>();
                            };
                            return (greatest ? holds("lt", y, x) : holds("lt", x, y)) ||
                                   (holds("eq", x, x) && holds("ne", y, y));
                          };
                          const Condition is_earlier = compute("lt", {b[1], a[1]}).as<bool>();
                          const Condition takes_b = beats(b[0], a[0]) || (!beats(a[0], b[0]) && is_earlier);
                          return Tuple{choose(takes_b, b[0], a[0]), choose(takes_b, b[1], a[1])};
                        }};
  const Expression pairs = Expression::zipped(
      {input.converted(type == Type::boolean ? Type::u8 : type), Expression::of_indices(along)});
  return evaluate(Expression::borrowing(reduce(pairs, axis, better)).field(1));
}

TypedArray extreme(const Expression& input, Axis axis, bool greatest) {
  const Type type = input.layout.number_type("the elements of a minimum or maximum");
  const char* operation = type == Type::boolean ? (greatest ? "or" : "and") : (greatest ? "max" : "min");
  return reduce(input, axis, Operator::of_each_field(operation, {type}));
}

}  // namespace

TypedArray summarise(const Expression& input, Axis axis, ik_summary summary) {
  const auto widened = [&](Type type) {
    return is_plain_integer(input.layout) ? input.converted(type) : input;
  };
  const Type first = input.layout.fields[0].type;
  switch (summary) {
    case IK_SUM:
      return sum(widened(is_signed(first) || first == Type::boolean ? Type::i64 : Type::u64), axis);
    case IK_MINIMUM:
    case IK_MAXIMUM: return extreme(input, axis, summary == IK_MAXIMUM);
    case IK_ARGMIN:
    case IK_ARGMAX: return place_of_extreme(input, axis, summary == IK_ARGMAX);
    case IK_MEAN: return evaluate(mean(widened(Type::f64), axis));
    case IK_VARIANCE: return variance(widened(Type::f64), axis);
    default: refuse("there is no such ik_summary");
  }
}

}  // namespace isokern::algorithms

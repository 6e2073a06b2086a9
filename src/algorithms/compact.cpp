// Selection by a scan of flags, and the reduction by key that is built on it.
#include "algorithms/algorithms.hpp"

namespace isokern::algorithms {
namespace {

// Whether each sorted key differs from the one `step` away, or has none there. All NaNs are one key.
Expression is_boundary(const Expression& keys, std::int64_t step) {
  const Type type = keys.layout.fields[0].type;
  const Expression place = Expression::of_indices(keys.shape);
  const Expression other = keys.at(apply("add", Type::i64, {place, Expression::of_number(step)}));
  const auto either = [](const Expression& a, const Expression& b) {
    return apply("or", Type::boolean, {a, b});
  };
  Expression differs = apply("ne", type, {keys, other});
  if (is_float(type))
    differs = apply("and", Type::boolean,
                    {differs, either(apply("eq", type, {keys, keys}), apply("eq", type, {other, other}))});
  return either(differs,
                apply("eq", Type::i64, {place, Expression::of_number(step < 0 ? 0 : keys.size() - 1)}));
}

std::uint64_t count_true(const Expression& flags) {
  return static_cast<std::uint64_t>(summarise(flags, std::nullopt, IK_SUM).read_integers()[0]);
}

}  // namespace

TypedArray compact(const Expression& values, const Expression& keep) {
  keep.layout.number_type("the conditions");
  const Expression flags = keep.converted(Type::boolean).stretched(broadcast(values.shape, keep.shape));
  TypedArray result = TypedArray::unspecified(values.layout, count_true(flags));
  if (result.length() == 0) return result;

  Expression flagged = Expression::zipped({values, flags});
  make_room(flagged.fields);
  Formula formula(flagged);
  const Type counter = counter_type(flags.size());
  scan(flags.converted(counter), Operator::of_each_field("add", {counter}),
       [&](Launch& launch) -> ScanOutput {
         launch.fix("compact");
         formula.bind(launch);
         return [&formula, out = launch.array(result)](const Index& place, const Tuple& count) {
           const Tuple element = formula(place);
           when(element.back().as<bool>(), [&] { (*out).store(count[0].as<std::int64_t>() - 1, element); });
         };
       });
  return result;
}

// One scan counts the keys so far, and starts each one's total afresh.
Columns reduce_by_key(const Expression& keys, const Expression& values, const Operator& op) {
  const Columns sorted = radix_sort({keys, values}, false);
  const Expression sorted_keys = Expression::borrowing(sorted[0]), starts = is_boundary(sorted_keys, -1);
  const std::uint64_t count = count_true(starts);
  Columns result{TypedArray::unspecified(keys.layout, count), TypedArray::unspecified(values.layout, count)};

  Operator within_key = op;
  within_key.name += " by key";
  within_key.combine = [&](const Tuple& a, const Tuple& b) {
    const Variables total(Tuple(b.begin(), b.end() - 1));
    when(!b.back().as<bool>(), [&] { total.set(op.combine({a.begin(), a.end() - 1}, total.get())); });
    return joined(total.get(), {compute("add", {a.back(), b.back()})});
  };
  Formula edges(Expression::zipped({sorted_keys, starts, is_boundary(sorted_keys, 1)}));
  const Expression counted =
      Expression::zipped({Expression::borrowing(sorted[1]), starts.converted(counter_type(count))});
  scan(counted, within_key, [&](Launch& launch) -> ScanOutput {
    edges.bind(launch);
    const auto out_keys = launch.array(result[0]), out_totals = launch.array(result[1]);
    return [&edges, out_keys, out_totals](const Index& place, const Tuple& total) {
      const Tuple edge = edges(place);
      const Index number = total.back().as<std::int64_t>() - 1;
      when(edge[1].as<bool>(), [&] { (*out_keys).store(number, edge); });
      when(edge[2].as<bool>(), [&] { (*out_totals).store(number, total); });
    };
  });
  return result;
}

}  // namespace isokern::algorithms

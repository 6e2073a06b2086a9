// algorithms.h
#include "algorithms/algorithms.hpp"
#include "algorithms/api.hpp"

using namespace isokern;
using namespace isokern::algorithms;

namespace {

Axis checked_axis(const Expression& input, int axis) {
  if (axis == IK_ALL_AXES) return std::nullopt;
  if (axis < 0 || axis >= static_cast<int>(input.shape.rank))
    refuse("the shape $ has no axis $", input.shape.text(), axis);
  return 3 - input.shape.rank + static_cast<unsigned>(axis);
}

// Gives all the results, or none.
void give(const Columns& columns, std::initializer_list<ik_array**> results) {
  std::vector<std::unique_ptr<ik_array>> made;
  for (const TypedArray& column : columns) {
    not_null(results.begin()[made.size()], "the result");
    made.push_back(std::make_unique<ik_array>(column.array));
  }
  for (std::size_t i = 0; i < made.size(); ++i) *results.begin()[i] = made[i].release();
}

ik_status giving(const ik_position* position, ik_array** result, const std::function<TypedArray()>& make) {
  return on_one_device(position, [&] { give({make()}, {result}); });
}

}  // namespace

ik_status ik_reduce(const ik_expression* input, int axis, const ik_operator* combine, const void* initial,
                    const ik_position* position, ik_array** result) {
  return giving(position, result, [&] {
    const Expression& elements = existing(input);
    const Expression first =
        initial != nullptr ? Expression::of_value(elements.layout, initial) : Expression();
    return reduce(elements, checked_axis(elements, axis), checked_operator(combine, elements),
                  initial != nullptr ? &first : nullptr);
  });
}

ik_status ik_summarise(const ik_expression* input, int axis, ik_summary summary, const ik_position* position,
                       ik_array** result) {
  return giving(position, result,
                [&] { return summarise(existing(input), checked_axis(existing(input), axis), summary); });
}

ik_status ik_scan(const ik_expression* input, const ik_operator* combine, const void* initial,
                  const ik_position* position, ik_array** result) {
  return giving(position, result, [&] {
    const Expression& elements = existing(input);
    const Operator op = checked_operator(combine, elements);
    if (initial != nullptr)
      return exclusive_scan(elements, op, Expression::of_value(elements.layout, initial));
    TypedArray totals = TypedArray::unspecified(elements.layout, elements.size());
    inclusive_scan(elements, op, totals);
    return totals;
  });
}

ik_status ik_sort(const ik_expression* keys, const ik_expression* values, const ik_module* less,
                  int descending, const ik_position* position, ik_array** sorted_keys,
                  ik_array** sorted_values) {
  return on_one_device(position, [&] {
    std::vector<Expression> inputs{existing(keys)};
    if (values != nullptr) inputs.push_back(values->value);
    if (less != nullptr && descending != 0) refuse("a sort takes a comparison or `descending`, and not both");
    const Types types = inputs[0].layout.types();
    give(less != nullptr ? merge_sort(inputs, UserFunction(less, joined(types, types), {Type::boolean}))
                         : radix_sort(inputs, descending != 0),
         {sorted_keys, sorted_values});
  });
}

ik_status ik_compact(const ik_expression* values, const ik_expression* keep, const ik_position* position,
                     ik_array** result, uint64_t* length) {
  return giving(position, result, [&] {
    TypedArray kept = compact(existing(values), existing(keep));
    *not_null(length, "the length") = kept.length();
    return kept;
  });
}

ik_status ik_scatter(ik_array* target, const ik_expression* indices, const ik_expression* values,
                     const ik_position* position) {
  return on_one_device(position, [&] { scatter(existing(target), existing(indices), existing(values)); });
}

ik_status ik_histogram(const ik_expression* input, uint64_t bins, double low, double high,
                       const ik_position* position, ik_array** counts) {
  return giving(position, counts, [&] { return histogram(existing(input), bins, low, high); });
}

ik_status ik_reduce_by_key(const ik_expression* keys, const ik_expression* values, const ik_operator* combine,
                           const ik_position* position, ik_array** distinct_keys, ik_array** totals,
                           uint64_t* length) {
  return on_one_device(position, [&] {
    const Columns result =
        reduce_by_key(existing(keys), existing(values), checked_operator(combine, existing(values)));
    *not_null(length, "the length") = result[0].length();
    give(result, {distinct_keys, totals});
  });
}

ik_status ik_matmul(const ik_expression* a, const ik_expression* b, const ik_position* position,
                    ik_array** product) {
  return giving(position, product, [&] { return matmul(existing(a), existing(b)); });
}

ik_status ik_fft(const ik_expression* input, int inverse, const ik_position* position, ik_array** result) {
  return giving(position, result, [&] { return fft(existing(input), inverse != 0); });
}

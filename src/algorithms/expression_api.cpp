// expression.h
#include <algorithm>
#include <span>

#include "algorithms/algorithms.hpp"
#include "algorithms/api.hpp"

using namespace isokern;
using namespace isokern::algorithms;

namespace {

constexpr std::uint32_t most_fields = 256;

Type checked(ik_type type) {
  const auto number = std::bit_cast<std::uint32_t>(type);
  if (number < IK_BOOL || number > IK_F64) refuse("the ik_type $ is no number", number);
  return static_cast<Type>(number);
}

Layout checked(const ik_layout* given) {
  Layout layout{not_null(given, "the layout")->size, {}};
  if (given->field_count == 0 || given->field_count > most_fields)
    refuse("an element has $ numbers, and the limits are 1 and $", given->field_count, most_fields);
  for (const ik_field& field : c_list(given->fields, given->field_count)) {
    const std::uint32_t size = size_of(checked(field.type));
    const auto overlaps = [&](const Layout::Field& other) {
      return other.offset < field.offset + size && field.offset < other.offset + size_of(other.type);
    };
    if (field.offset >= layout.size || field.offset % size != 0 || layout.size % size != 0 ||
        std::ranges::any_of(layout.fields, overlaps))
      refuse("the field at $ is misaligned, overlaps another, or is outside its element of $ bytes",
             field.offset, layout.size);
    layout.fields.push_back({checked(field.type), field.offset});
  }
  return layout;
}

Extents checked(const ik_shape* given) {
  Extents shape{not_null(given, "the shape")->rank};
  if (shape.rank > 3) refuse("a shape has $ axes, and the limit is 3", shape.rank);
  std::copy_n(given->extents, shape.rank, shape.extents.end() - shape.rank);
  return broadcast(shape, {});
}

TypedArray checked(const ik_array* array, const Layout& layout, const Extents& shape) {
  if (existing(array).size % layout.size != 0 || array->size / layout.size != shape.size())
    refuse("an array of $ bytes does not have the shape $, with elements of $", array->size, shape.text(),
           layout.text());
  return {*array, layout};
}

std::vector<Expression> existing(const ik_expression* const* expressions, std::size_t count) {
  std::vector<Expression> all;
  for (const ik_expression* expression : c_list(expressions, count))
    all.push_back(algorithms::existing(expression));
  return all;
}

template <class Make>
ik_status giving(const ik_position* position, ik_expression** result, Make make) {
  return at_position(position, [&] {
    not_null(result, "the result");
    *result = new ik_expression{make()};
  });
}

}  // namespace

ik_status ik_expression_of_array(const ik_array* array, const ik_layout* layout, const ik_shape* shape,
                                 const ik_position* position, ik_expression** result) {
  return giving(position, result, [&] {
    return Expression::of_array(checked(array, checked(layout), checked(shape)), checked(shape));
  });
}

ik_status ik_expression_of_value(const void* bytes, const ik_layout* layout, ik_expression** result) {
  return giving(nullptr, result,
                [&] { return Expression::of_value(checked(layout), not_null(bytes, "the value")); });
}

ik_status ik_expression_of_indices(const ik_shape* shape, const ik_position* position,
                                   ik_expression** result) {
  return giving(position, result, [&] { return Expression::of_indices(checked(shape)); });
}

ik_status ik_expression_copy(const ik_expression* expression, ik_expression** result) {
  return giving(nullptr, result, [&] { return algorithms::existing(expression); });
}

void ik_expression_release(ik_expression* expression) { delete expression; }

ik_status ik_expression_shape(const ik_expression* expression, ik_shape* shape) {
  return catching([&] {
    const Extents& found = algorithms::existing(expression).shape;
    *not_null(shape, "the result") = {found.rank, {1, 1, 1}};
    std::copy_n(found.extents.end() - found.rank, found.rank, shape->extents);
  });
}

ik_status ik_expression_apply(const char* operation, ik_type type, const ik_expression* const* operands,
                              size_t operand_count, const ik_position* position, ik_expression** result) {
  return giving(position, result, [&] {
    return algorithms::apply(not_null(operation, "the operation"), checked(type),
                             existing(operands, operand_count));
  });
}

ik_status ik_expression_map(const ik_module* function, const ik_expression* const* operands,
                            size_t operand_count, const ik_layout* layouts, size_t result_count,
                            const ik_position* position, ik_expression** results) {
  return at_position(position, [&] {
    std::vector<Layout> wanted;
    for (const ik_layout& layout : c_list(layouts, result_count)) wanted.push_back(checked(&layout));
    std::vector<std::unique_ptr<ik_expression>> made;
    for (Expression& result : map(function, existing(operands, operand_count), wanted))
      made.push_back(std::make_unique<ik_expression>(ik_expression{std::move(result)}));
    for (std::size_t i = 0; i < result_count; ++i) c_list(results, result_count)[i] = made[i].release();
  });
}

ik_status ik_expression_gather(const ik_expression* source, const ik_expression* indices,
                               const ik_position* position, ik_expression** result) {
  return on_one_device(position, [&] {
    not_null(result, "the result");
    check_indices(algorithms::existing(indices), algorithms::existing(source).size());
    *result = new ik_expression{source->value.at(indices->value)};
  });
}

ik_status ik_expression_reshape(const ik_expression* source, const ik_shape* shape,
                                const ik_position* position, ik_expression** result) {
  return giving(position, result, [&] { return algorithms::existing(source).reshaped(checked(shape)); });
}

ik_status ik_expression_store(ik_expression* const* sources, ik_array* const* targets, size_t count,
                              const ik_shape* shape, const ik_position* position) {
  const ik_status status = on_one_device(position, [&] {
    std::vector<Expression> taken = existing(sources, count);
    std::vector<TypedArray> outputs;
    for (std::size_t i = 0; i < count; ++i) {
      sources[i]->value = {};
      taken[i] = taken[i].stretched(checked(shape));
      outputs.push_back(checked(c_list(targets, count)[i], taken[i].layout, checked(shape)));
      for (std::size_t earlier = 0; earlier < i; ++earlier) {
        if (runtime::overlap(*targets[earlier], *targets[i]))
          refuse("targets $ and $ overlap", earlier + 1, i + 1);
      }
    }
    if (count != 0) store(std::move(taken), outputs, checked(shape));
  });
  for (std::size_t i = 0; sources != nullptr && i < count; ++i) ik_expression_release(sources[i]);
  return status;
}

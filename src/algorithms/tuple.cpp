#include "algorithms/tuple.hpp"

#include "ir/operations.hpp"

namespace isokern::algorithms {
namespace {

ik_type in_c(Type type) { return static_cast<ik_type>(type); }
Type stored(Type type) { return type == Type::boolean ? Type::u8 : type; }

}  // namespace

AnyValue AnyValue::constant(Type type, std::uint64_t bits) {
  return {type, detail::emit("constant", in_c(type), {}, {bits & all_ones(type)})};
}

AnyValue AnyValue::converted(Type to) const { return {to, detail::convert(value, in_c(type), in_c(to))}; }

AnyValue AnyValue::with_bits_as(Type to) const {
  if (to == Type::boolean || type == Type::boolean) return converted(to);
  return {to, detail::emit("bitcast", in_c(to), {value})};
}

AnyValue AnyValue::from_lane(const Value<int>& lane) const {
  const AnyValue sent = converted(stored(type));
  const ik_value received =
      detail::emit("shuffle", in_c(sent.type),
                   {detail::constant(all_lanes), sent.value, detail::operand<std::uint32_t>(lane)},
                   {IK_SHUFFLE_FROM_LANE});
  return AnyValue(sent.type, received).converted(type);
}

AnyValue compute(std::string_view operation, const Tuple& operands) {
  const ir::Operation& described = ir::describe(ir::find_operation(operation).value());
  const Type type = described.form == ir::Form::compare ? Type::boolean : operands.back().type;
  std::vector<ik_value> values;
  for (const AnyValue& operand : operands) values.push_back(operand.value);
  return {type, detail::make(ik_build_operation, std::string(operation).c_str(), in_c(type), values.data(),
                             values.size(), nullptr, 0U)};
}

AnyValue choose(const Condition& condition, const AnyValue& a, const AnyValue& b) {
  return compute("select", {condition, a, b});
}

Variables::Variables(const Types& types) : types_(types) {
  for (const Type type : types)
    variables_.push_back(detail::make(ik_build_variable, AnyValue::constant(type, 0).value));
}

Variables::Variables(const Tuple& initial) {
  for (const AnyValue& field : initial) {
    types_.push_back(field.type);
    variables_.push_back(detail::make(ik_build_variable, field.value));
  }
}

Tuple Variables::get() const {
  Tuple values;
  for (std::size_t i = 0; i < types_.size(); ++i)
    values.emplace_back(types_[i], detail::make(ik_build_read, variables_[i]));
  return values;
}

void Variables::set(const Tuple& values) const {
  for (std::size_t i = 0; i < types_.size(); ++i)
    detail::check(ik_build_write(variables_[i], values[i].value));
}

TupleView::TupleView(detail::Place start, const Layout& layout) {
  for (const Layout::Field& field : layout.fields)
    columns_.push_back({field.type, start.advanced_bytes(field.offset), layout.size});
}

TupleView TupleView::in_shared_memory(const Types& types, std::size_t length) {
  TupleView view;
  for (const Type type : types) {
    const ik_value start = detail::emit("shared", IK_PTR_SHARED, {}, {length * size_of(type), size_of(type)});
    view.columns_.push_back({type, {start, IK_PTR_SHARED}, size_of(type)});
  }
  return view;
}

detail::Place TupleView::locate(const Column& column, const Index& i) {
  return column.start.advanced(i.current(), column.stride);
}

Tuple TupleView::operator[](const Index& i) const {
  Tuple element;
  for (const Column& column : columns_) {
    const Type type = stored(column.type);
    const AnyValue loaded(type,
                          detail::emit("load", in_c(type), {locate(column, i).pointer}, {size_of(type)}));
    element.push_back(loaded.converted(column.type));
  }
  return element;
}

void TupleView::store(const Index& i, const Tuple& element) const {
  for (std::size_t field = 0; field < columns_.size(); ++field) {
    const Type type = stored(columns_[field].type);
    detail::emit("store", IK_VOID, {locate(columns_[field], i).pointer, element[field].converted(type).value},
                 {size_of(type)});
  }
}

void meet(int items, bool may_have_failed) {
  if (!may_have_failed) return barrier();
  when(barrier_count(true) != items, [] { detail::check(ik_build_return(nullptr, 0)); });
}

void repeat(int count, bool unrolled, const std::function<void(const Index&)>& body) {
  if (unrolled) {
    for (int k = 0; k < count; ++k) body(k);
  } else {
    for (const Index k : range(std::int64_t{count})) body(k);
  }
}

}  // namespace isokern::algorithms

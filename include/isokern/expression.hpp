// Arithmetic on whole arrays. Nothing runs until the result is stored or given to an algorithm.
#pragma once

#include <algorithm>
#include <tuple>

#include "isokern/array.hpp"
#include "isokern/c/expression.h"
#include "isokern/components.hpp"
#include "isokern/half.hpp"
#include "isokern/lang/function.hpp"

namespace isokern {
namespace detail {

struct ReleaseExpression {
  void operator()(ik_expression* expression) const { ik_expression_release(expression); }
};
using ExpressionHandle = std::unique_ptr<ik_expression, ReleaseExpression>;

// Calls a function whose last parameter receives an expression.
template <class Function, class... Arguments>
ExpressionHandle make_expression(Function function, Arguments... arguments) {
  ik_expression* made = nullptr;
  check(function(arguments..., &made));
  return ExpressionHandle(made);
}

template <class T>
const ik_layout* layout_of() {
  // Never destroyed, so that it also serves static destructors.
  static const struct Described {
    Described() {
      for_each_field<T>(0, [&](ik_type type, std::size_t offset) {
        fields.push_back({type, static_cast<std::uint32_t>(offset)});
      });
      layout = {sizeof(T), static_cast<std::uint32_t>(fields.size()), fields.data()};
    }
    std::vector<ik_field> fields;
    ik_layout layout{};
  }* const described = new Described();
  return &described->layout;
}

template <std::size_t Rank>
ik_shape in_c(const Shape<Rank>& shape) {
  ik_shape converted{Rank, {1, 1, 1}};
  for (std::size_t axis = 0; axis < Rank; ++axis) converted.extents[axis] = shape[axis];
  return converted;
}

// It takes over from a temporary. An array that no expression holds can then be updated without a copy.
template <Operand A>
ExpressionHandle handle_of(A&& operand, const ik_position& position) {
  if constexpr (ArrayLike<A>) {
    return Expression<ElementOf<A>, rank_of<A>>(std::forward<A>(operand), position).release();
  } else {
    return make_expression(ik_expression_of_value, &operand, layout_of<ElementOf<A>>());
  }
}

template <class... Operands>
inline constexpr std::size_t joint_rank = (std::max)({rank_of<Operands>...});

// Converts the operands to T, and gives elements of R.
template <class R, class T, class... Operands>
auto apply_to_elements(const char* operation, const ik_position& position, Operands&&... operands) {
  const std::array handles{handle_of(std::forward<Operands>(operands), position)...};
  std::array<const ik_expression*, sizeof...(Operands)> raw{};
  std::ranges::transform(handles, raw.begin(), &ExpressionHandle::get);
  return Expression<R, joint_rank<Operands...>>(
      make_expression(ik_expression_apply, operation, type_of<T>(), raw.data(), raw.size(), &position),
      position);
}

template <class Function, class... Operands, class... Results>
auto map_elements(TypeList<Results...> results, Function& function, const ik_position& position,
                  Operands&&... operands) {
  const ModuleHandle module = trace_function(function, TypeList<ElementOf<Operands>...>(), results, position);
  const std::array handles{handle_of(std::forward<Operands>(operands), position)...};
  std::array<const ik_expression*, sizeof...(Operands)> raw{};
  std::ranges::transform(handles, raw.begin(), &ExpressionHandle::get);
  const std::array layouts{*layout_of<Results>()...};
  std::array<ik_expression*, sizeof...(Results)> made{};
  check(ik_expression_map(module.get(), raw.data(), raw.size(), layouts.data(), layouts.size(), &position,
                          made.data()));
  auto next = made.begin();
  const auto take = [&] { return ExpressionHandle(*next++); };
  return std::tuple{Expression<Results, joint_rank<Operands...>>(take(), position)...};
}

template <class Function, class... Operands>
auto map_at(const ik_position& position, Function function, Operands&&... operands) {
  static_assert((ArrayLike<Operands> || ...),
                "isokern: ik::map needs an ik::Array or an expression among its operands");
  static_assert(std::is_invocable_v<Function&, Value<ElementOf<Operands>>&...>,
                "isokern: the function must take an ik::Value, or auto, for each operand");
  using Results = ResultsOf<Function, ElementOf<Operands>...>;
  auto made = map_elements(typename Results::type(), function, position, std::forward<Operands>(operands)...);
  if constexpr (Results::is_tuple) {
    return made;
  } else {
    return std::get<0>(std::move(made));
  }
}

template <Rule rule, class OnStructs, class A, class B>
auto operate(const char* operation, OnStructs on_structs, const ik_position& position, A&& a, B&& b) {
  using X = ElementOf<A>;
  using Y = ElementOf<B>;
  if constexpr (!std::is_arithmetic_v<X> || !std::is_arithmetic_v<Y>) {
    return map_at(position, on_structs, std::forward<A>(a), std::forward<B>(b));
  } else {
    static_assert((rule != Rule::bitwise && rule != Rule::shift) || std::is_integral_v<Promoted<X, Y>>,
                  "isokern: %, &, |, ^, << and >> need integers");
    using T = std::conditional_t<rule == Rule::logical, bool,
                                 Promoted<X, std::conditional_t<rule == Rule::shift, int, Y>>>;
    using R = std::conditional_t<rule == Rule::compare || rule == Rule::compare_reversed, bool, T>;
    if constexpr (rule == Rule::compare_reversed) {
      return apply_to_elements<R, T>(operation, position, std::forward<B>(b), std::forward<A>(a));
    } else {
      return apply_to_elements<R, T>(operation, position, std::forward<A>(a), std::forward<B>(b));
    }
  }
}

// The source's handle, with elements of T.
template <class T, class Source>
ExpressionHandle converted_handle(Source&& source, const ik_position& position) {
  static_assert(Operand<Source>, "isokern: this needs an ik::Array, an expression, or a plain value");
  using From = ElementOf<Source>;
  if constexpr (std::same_as<T, From>) {
    return handle_of(std::forward<Source>(source), position);
  } else if constexpr (!Scalar<T> || !Scalar<From>) {
    static_assert(
        requires(From x) { isokern::cast<T>(x); },
        "isokern: ik::cast cannot convert these elements; use ik::map");
    if constexpr (ArrayLike<Source>) {
      return map_at(
                 position, [](const auto& x) { return isokern::cast<T>(x); }, std::forward<Source>(source))
          .release();
    } else {
      return handle_of(isokern::cast<T>(source), position);
    }
  } else {
    const ExpressionHandle handle = handle_of(std::forward<Source>(source), position);
    const ik_expression* const raw = handle.get();
    return make_expression(ik_expression_apply, "convert", type_of<T>(), &raw, 1U, &position);
  }
}

template <std::size_t Count>
void store_handles(std::array<ExpressionHandle, Count> sources, const std::array<ik_array*, Count>& targets,
                   const ik_shape& shape, const ik_position& position) {
  std::array<ik_expression*, Count> raw{};
  std::ranges::transform(sources, raw.begin(), &ExpressionHandle::release);
  check(ik_expression_store(raw.data(), targets.data(), Count, &shape, &position));
}

template <class T, std::size_t Rank, class Source>
void store_into(Array<T, Rank>& target, Source&& source, const ik_position& position) {
  store_handles<1>({converted_handle<T>(std::forward<Source>(source), position)},
                   {target.handle_to_write(position)}, in_c(target.shape()), position);
}

template <std::size_t Rank>
std::string as_text(const Shape<Rank>& shape) {
  std::string text;
  for (std::size_t axis = 0; axis < Rank; ++axis)
    text += (axis == 0 ? "(" : ", ") + std::to_string(shape[axis]);
  return text + ")";
}

}  // namespace detail

// A value like an Array's, which has yet to be computed. Later changes to its inputs do not affect it.
template <class T, std::size_t Rank>
class Expression : public detail::ArrayOperators<T, Rank> {
 public:
  using value_type = T;

  Expression(const Array<T, Rank>& array, const ik_position& position = detail::here())
      : position_(position) {
    const ik_shape shape = detail::in_c(array.shape());
    handle_ = detail::make_expression(ik_expression_of_array, array.handle(), detail::layout_of<T>(), &shape,
                                      &position);
  }
  // Takes over a handle from the C API, whose elements and rank must be these.
  Expression(detail::ExpressionHandle handle, const ik_position& position)
      : handle_(std::move(handle)), position_(position) {}
  Expression(Expression other, const ik_position& position)
      : Expression(std::move(other.handle_), position) {}

  Expression(const Expression& other)
      : handle_(detail::make_expression(ik_expression_copy, other.handle())), position_(other.position_) {}
  Expression(Expression&&) noexcept = default;
  Expression& operator=(Expression other) & noexcept {
    handle_ = std::move(other.handle_);
    position_ = other.position_;
    return *this;
  }
  ~Expression() = default;

  Shape<Rank> shape() const {
    ik_shape found{};
    detail::check(ik_expression_shape(handle(), &found));
    Shape<Rank> converted;
    for (std::size_t axis = 0; axis < Rank; ++axis) converted[axis] = found.extents[axis];
    return converted;
  }
  std::size_t size() const { return shape().size(); }
  std::size_t extent(std::size_t axis) const { return shape()[axis]; }

  template <std::size_t NewRank>
  Expression<T, NewRank> reshape(const Shape<NewRank>& shape,
                                 const ik_position& position = detail::here()) const {
    const ik_shape wanted = detail::in_c(shape);
    return {detail::make_expression(ik_expression_reshape, handle(), &wanted, &position), position};
  }

  std::vector<T> to_vector() const { return Array<T, Rank>(*this, position_).to_vector(); }

  const ik_expression* handle() const { return handle_.get(); }
  detail::ExpressionHandle release() && { return std::move(handle_); }
  // Where it was made.
  const ik_position& position() const { return position_; }

 private:
  detail::ExpressionHandle handle_;
  ik_position position_;
};

template <class T, std::size_t Rank>
Expression(const Array<T, Rank>&) -> Expression<T, Rank>;

// ik::map(f, x, y, 2.0f) calls f with an ik::Value for each element of each operand. If f gives a tuple or a
// pair, this gives a tuple of expressions.
template <class Function, Operand... Operands>
  requires(sizeof...(Operands) > 3)
auto map(Function function, Operands&&... operands) {
  return detail::map_at({}, std::move(function), std::forward<Operands>(operands)...);
}

// A default argument cannot follow a pack, so only these three can put the user's line in an error.
template <class Function, Operand A>
auto map(Function function, A&& a, const ik_position& position = detail::here()) {
  return detail::map_at(position, std::move(function), std::forward<A>(a));
}

template <class Function, Operand A, Operand B>
auto map(Function function, A&& a, B&& b, const ik_position& position = detail::here()) {
  return detail::map_at(position, std::move(function), std::forward<A>(a), std::forward<B>(b));
}

template <class Function, Operand A, Operand B, Operand C>
auto map(Function function, A&& a, B&& b, C&& c, const ik_position& position = detail::here()) {
  return detail::map_at(position, std::move(function), std::forward<A>(a), std::forward<B>(b),
                        std::forward<C>(c));
}

// 0, 1, 2, ... in memory order: ik::iota(n), or ik::iota<2>({rows, columns}).
template <std::size_t Rank = 1>
Expression<std::int64_t, Rank> iota(const std::type_identity_t<Shape<Rank>>& shape,
                                    const ik_position& position = detail::here()) {
  const ik_shape converted = detail::in_c(shape);
  return {detail::make_expression(ik_expression_of_indices, &converted, &position), position};
}

// source[indices], counting in memory order. It waits for the device, to check the indices.
template <ArrayLike Source, ArrayLike Indices>
Expression<detail::ElementOf<Source>, detail::rank_of<Indices>> gather(
    Source&& source, Indices&& indices, const ik_position& position = detail::here()) {
  static_assert(std::is_integral_v<detail::ElementOf<Indices>>,
                "isokern: an index must be an integer; convert it with ik::cast");
  const auto from = detail::handle_of(std::forward<Source>(source), position);
  const auto places = detail::handle_of(std::forward<Indices>(indices), position);
  return {detail::make_expression(ik_expression_gather, from.get(), places.get(), &position), position};
}

// Stores several results in one kernel, after all of it has been read: ik::assign(std::tie(a, b),
// std::tuple{x, y}).
template <class... Ts, std::size_t Rank, class... Sources>
void assign(std::tuple<Array<Ts, Rank>&...> targets, std::tuple<Sources...> sources,
            const ik_position& position = detail::here()) {
  static_assert(sizeof...(Ts) == sizeof...(Sources), "isokern: ik::assign needs one source for each target");
  const Shape<Rank>& shape = std::get<0>(targets).shape();
  [&]<std::size_t... I>(std::index_sequence<I...> /*targets*/) {
    for (const Shape<Rank>& other : {std::get<I>(targets).shape()...}) {
      if (other != shape)
        detail::reject(position, "the targets have the shapes " + detail::as_text(shape) + " and " +
                                     detail::as_text(other));
    }
    detail::store_handles<sizeof...(Ts)>(
        {detail::converted_handle<Ts>(std::forward<Sources>(std::get<I>(sources)), position)...},
        {std::get<I>(targets).handle_to_write(position)...}, detail::in_c(shape), position);
  }(std::index_sequence_for<Ts...>());
}

// New arrays, from one kernel: auto [a, b] = ik::evaluate(std::tuple{x, y}); The expressions have one shape.
template <class... Ts, std::size_t Rank>
std::tuple<Array<Ts, Rank>...> evaluate(std::tuple<Expression<Ts, Rank>...> sources,
                                        const ik_position& position = detail::here()) {
  auto arrays = std::apply(
      [&](const auto&... source) {
        return std::tuple{Array<Ts, Rank>::unspecified(source.shape(), position)...};
      },
      sources);
  isokern::assign(std::apply([](auto&... array) { return std::tie(array...); }, arrays), std::move(sources),
                  position);
  return arrays;
}

template <class T, std::size_t Rank>
Array<T, Rank> evaluate(Expression<T, Rank> source, const ik_position& position = detail::here()) {
  return {std::move(source), position};
}

}  // namespace isokern

// Reductions, scans and histograms. Each takes an array or an expression, and fuses with it.
#pragma once

#include <functional>

#include "isokern/c/algorithms.h"
#include "isokern/expression.hpp"

namespace isokern {
namespace detail {

// Calls an algorithm whose last parameter receives an array.
template <class T, std::size_t Rank, class Function, class... Arguments>
Array<T, Rank> make_array(const Shape<Rank>& shape, Function function, Arguments... arguments) {
  ik_array* made = nullptr;
  check(function(arguments..., &made));
  return Array<T, Rank>::from_handle(made, shape);
}

// A user's operator for two Ts. Addition needs no tracing.
template <class T>
class Combiner {
 public:
  template <class Combine>
  Combiner(Combine combine, const ik_position& position) {
    if constexpr (std::same_as<Combine, std::plus<>> && std::is_arithmetic_v<T> && !std::same_as<T, bool>) {
      operator_.operation = "add";
    } else {
      module_ = trace_function(combine, TypeList<T, T>(), TypeList<T>(), position);
      operator_.function = module_.get();
    }
  }
  const ik_operator* get() const { return &operator_; }

 private:
  ModuleHandle module_;
  ik_operator operator_{};
};

// A vector's result is one element.
template <std::size_t Rank>
inline constexpr std::size_t reduced_rank = Rank == 1 ? 1 : Rank - 1;

template <std::size_t Rank>
Shape<reduced_rank<Rank>> shape_without(int axis, const Shape<Rank>& shape, const ik_position& position) {
  if (axis < 0 || axis >= static_cast<int>(Rank))
    reject(position, "the shape " + as_text(shape) + " has no axis " + std::to_string(axis));
  Shape<reduced_rank<Rank>> rest;
  rest[0] = 1;
  for (std::size_t from = 0, to = 0; from < Rank; ++from) {
    if (static_cast<int>(from) != axis) rest[to++] = shape[from];
  }
  return rest;
}

// Integers are summed in 64 bits, and averaged in double.
template <class T>
using SumOf = std::conditional_t<
    !std::is_integral_v<T>, T,
    std::conditional_t<std::is_signed_v<T> || std::same_as<T, bool>, std::int64_t, std::uint64_t>>;
template <class T>
using MeanOf = std::conditional_t<std::is_integral_v<T>, double, T>;
template <class T>
using Itself = T;
template <class T>
using PlaceOf = std::int64_t;

// Sums of bools count them.
template <class T, class Combine>
using ScanOf =
    std::conditional_t<std::same_as<T, bool> && std::same_as<Combine, std::plus<>>, std::int64_t, T>;

template <class T>
inline constexpr bool is_storage_only = requires { typename T::isokern_storage_only; };

template <class A>
void require_arithmetic_elements() {
  static_assert(!is_storage_only<ElementOf<A>>,
                "isokern: 16-bit floats are for storage; use ik::cast<float>(x)");
}

}  // namespace detail

// ik::sum(x) gives a plain value, and so waits for the device. ik::sum(x, axis) gives an Array, and does not.
#define ISOKERN_SUMMARY(name, summary, ResultOf, takes_structs)                                           \
  template <ArrayLike A>                                                                                  \
  auto name(A&& x, const ik_position& position = detail::here()) {                                        \
    static_assert(takes_structs || Scalar<detail::ElementOf<A>>, "isokern: ik::" #name " needs numbers"); \
    detail::require_arithmetic_elements<A>();                                                             \
    const auto input = detail::handle_of(std::forward<A>(x), position);                                   \
    using Result = detail::ResultOf<detail::ElementOf<A>>;                                                \
    return Result(                                                                                        \
        detail::make_array<Result, 1>(1, ik_summarise, input.get(), IK_ALL_AXES, summary, &position)      \
            .read()[0]);                                                                                  \
  }                                                                                                       \
  template <ArrayLike A>                                                                                  \
  auto name(A&& x, int axis, const ik_position& position = detail::here()) {                              \
    static_assert(takes_structs || Scalar<detail::ElementOf<A>>, "isokern: ik::" #name " needs numbers"); \
    detail::require_arithmetic_elements<A>();                                                             \
    const auto shape = detail::shape_without(axis, x.shape(), position);                                  \
    const auto input = detail::handle_of(std::forward<A>(x), position);                                   \
    return detail::make_array<detail::ResultOf<detail::ElementOf<A>>>(shape, ik_summarise, input.get(),   \
                                                                      axis, summary, &position);          \
  }

ISOKERN_SUMMARY(sum, IK_SUM, SumOf, true)
ISOKERN_SUMMARY(minimum, IK_MINIMUM, Itself, false)
ISOKERN_SUMMARY(maximum, IK_MAXIMUM, Itself, false)
ISOKERN_SUMMARY(argmin, IK_ARGMIN, PlaceOf, false)
ISOKERN_SUMMARY(argmax, IK_ARGMAX, PlaceOf, false)
ISOKERN_SUMMARY(mean, IK_MEAN, MeanOf, true)
ISOKERN_SUMMARY(variance, IK_VARIANCE, MeanOf, false)
#undef ISOKERN_SUMMARY

// `combine` takes two ik::Values, and must be associative and commutative. `initial` is used once. Numbers
// are combined in the common type of it and the elements.
template <ArrayLike A, class Initial = detail::ElementOf<A>, class Combine>
auto reduce(A&& x, const Initial& initial, Combine combine, const ik_position& position = detail::here()) {
  using T = std::common_type_t<detail::ElementOf<A>, Initial>;
  const auto first = static_cast<T>(initial);
  const detail::Combiner<T> op(combine, position);
  const auto input = detail::converted_handle<T>(std::forward<A>(x), position);
  return T(detail::make_array<T, 1>(1, ik_reduce, input.get(), IK_ALL_AXES, op.get(), &first, &position)
               .read()[0]);
}

template <ArrayLike A, class Initial = detail::ElementOf<A>, class Combine>
auto reduce(A&& x, const Initial& initial, Combine combine, int axis,
            const ik_position& position = detail::here()) {
  using T = std::common_type_t<detail::ElementOf<A>, Initial>;
  const auto first = static_cast<T>(initial);
  const detail::Combiner<T> op(combine, position);
  const auto shape = detail::shape_without(axis, x.shape(), position);
  const auto input = detail::converted_handle<T>(std::forward<A>(x), position);
  return detail::make_array<T>(shape, ik_reduce, input.get(), axis, op.get(), &first, &position);
}

template <ArrayLike A>
bool any(A&& x, const ik_position& position = detail::here()) {
  return isokern::reduce(Expression<bool, detail::rank_of<A>>(
                             detail::converted_handle<bool>(std::forward<A>(x), position), position),
                         false, std::logical_or<>(), position);
}

template <ArrayLike A>
bool all(A&& x, const ik_position& position = detail::here()) {
  return isokern::reduce(Expression<bool, detail::rank_of<A>>(
                             detail::converted_handle<bool>(std::forward<A>(x), position), position),
                         true, std::logical_and<>(), position);
}

namespace detail {

template <class T, class A, class Combine>
Array<T> scan(A&& x, const T* initial, Combine combine, const ik_position& position) {
  static_assert(rank_of<A> == 1, "isokern: a scan takes one dimension; use reshape");
  const Combiner<T> op(combine, position);
  const Shape<1> shape = x.shape();
  const auto input = converted_handle<T>(std::forward<A>(x), position);
  return make_array<T>(shape, ik_scan, input.get(), op.get(), initial, &position);
}

}  // namespace detail

// Element i combines x[0] to x[i], in order. `combine` must be associative.
template <ArrayLike A, class Combine = std::plus<>>
auto inclusive_scan(A&& x, Combine combine = {}, const ik_position& position = detail::here()) {
  return detail::scan<detail::ScanOf<detail::ElementOf<A>, Combine>>(std::forward<A>(x), nullptr, combine,
                                                                     position);
}

// Element i combines `initial` and x[0] to x[i - 1].
template <ArrayLike A, class Initial = detail::ElementOf<A>, class Combine = std::plus<>>
auto exclusive_scan(A&& x, const Initial& initial = {}, Combine combine = {},
                    const ik_position& position = detail::here()) {
  const auto first =
      static_cast<std::common_type_t<detail::ScanOf<detail::ElementOf<A>, Combine>, Initial>>(initial);
  return detail::scan(std::forward<A>(x), &first, combine, position);
}

// How many numbers lie in each of `bins` equal parts of [low, high).
template <ArrayLike A>
Array<std::int64_t> histogram(A&& x, detail::Extent bins, double low, double high) {
  static_assert(Scalar<detail::ElementOf<A>>, "isokern: ik::histogram needs numbers");
  const auto input = detail::handle_of(std::forward<A>(x), bins.position);
  return detail::make_array<std::int64_t, 1>(bins.size, ik_histogram, input.get(), bins.size, low, high,
                                             &bins.position);
}

template <class Key, class T>
struct KeysAndValues {
  Array<Key> keys;
  Array<T> values;
};

namespace detail {

template <class T, class Keys, class Values, class Combine>
KeysAndValues<ElementOf<Keys>, T> reduce_by_key(Keys&& keys, Values&& values, Combine combine,
                                                const ik_position& position) {
  static_assert(Scalar<ElementOf<Keys>>, "isokern: these keys must be numbers");
  const Combiner<T> op(combine, position);
  const auto by = handle_of(std::forward<Keys>(keys), position),
             of = converted_handle<T>(std::forward<Values>(values), position);
  ik_array *distinct = nullptr, *totals = nullptr;
  std::uint64_t length = 0;
  check(ik_reduce_by_key(by.get(), of.get(), op.get(), &position, &distinct, &totals, &length));
  return {Array<ElementOf<Keys>>::from_handle(distinct, length), Array<T>::from_handle(totals, length)};
}

}  // namespace detail

// auto [distinct, totals] = ik::sum_by_key(keys, values); The keys may be in any order, and come out sorted.
template <ArrayLike Keys, ArrayLike Values>
auto sum_by_key(Keys&& keys, Values&& values, const ik_position& position = detail::here()) {
  return detail::reduce_by_key<detail::SumOf<detail::ElementOf<Values>>>(
      std::forward<Keys>(keys), std::forward<Values>(values), std::plus<>(), position);
}

// The same with an associative operator, which sees each key's values in order.
template <ArrayLike Keys, ArrayLike Values, class Combine>
auto reduce_by_key(Keys&& keys, Values&& values, Combine combine,
                   const ik_position& position = detail::here()) {
  return detail::reduce_by_key<detail::ElementOf<Values>>(std::forward<Keys>(keys),
                                                          std::forward<Values>(values), combine, position);
}

}  // namespace isokern

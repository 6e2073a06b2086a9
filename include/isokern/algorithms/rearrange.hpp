// Sorting, compaction and scattering.
#pragma once

#include "isokern/algorithms/reduce.hpp"

namespace isokern {

enum class SortOrder { ascending, descending };

namespace detail {

// `order` is a SortOrder, or a comparison of two ik::Values. Gives the keys, and the values if there are any.
template <class Keys, class Order>
std::pair<Array<ElementOf<Keys>>, ik_array*> sort(Keys&& keys, const ik_expression* values, Order order,
                                                  const ik_position& position) {
  using Key = ElementOf<Keys>;
  static_assert(rank_of<Keys> == 1, "isokern: a sort takes one dimension; use reshape");
  ModuleHandle less;
  bool descending = false;
  if constexpr (std::same_as<Order, SortOrder>) {
    static_assert(Scalar<Key>, "isokern: to sort structs, give a comparison, or sort them by a key");
    descending = order == SortOrder::descending;
  } else {
    less = trace_function(order, TypeList<Key, Key>(), TypeList<bool>(), position);
  }
  const Shape<1> shape = keys.shape();
  const auto input = handle_of(std::forward<Keys>(keys), position);
  ik_array *sorted_keys = nullptr, *sorted_values = nullptr;
  check(
      ik_sort(input.get(), values, less.get(), descending ? 1 : 0, &position, &sorted_keys, &sorted_values));
  return {Array<Key>::from_handle(sorted_keys, shape), sorted_values};
}

}  // namespace detail

// Stable. The order is a SortOrder, in which NaNs come last, or a function that says whether one ik::Value
// goes before another.
template <ArrayLike A, class Order = SortOrder>
Array<detail::ElementOf<A>> sort(A&& x, Order order = {}, const ik_position& position = detail::here()) {
  return detail::sort(std::forward<A>(x), nullptr, order, position).first;
}

// auto [sorted_keys, moved_values] = ik::sort_by_key(keys, values);
template <ArrayLike Keys, ArrayLike Values, class Order = SortOrder>
KeysAndValues<detail::ElementOf<Keys>, detail::ElementOf<Values>> sort_by_key(
    Keys&& keys, Values&& values, Order order = {}, const ik_position& position = detail::here()) {
  const auto moved = detail::handle_of(std::forward<Values>(values), position);
  auto [sorted, handle] = detail::sort(std::forward<Keys>(keys), moved.get(), order, position);
  const Shape<1> shape = sorted.shape();
  return {std::move(sorted), Array<detail::ElementOf<Values>>::from_handle(handle, shape)};
}

// The indices that would sort it.
template <ArrayLike A, class Order = SortOrder>
Array<std::int64_t> argsort(A&& x, Order order = {}, const ik_position& position = detail::here()) {
  const std::size_t length = x.size();
  return isokern::sort_by_key(std::forward<A>(x), isokern::iota(length), order, position).values;
}

// The values for which `keep` is not zero, in memory order. It waits for the device, to learn their number.
template <ArrayLike Values, ArrayLike Keep>
Array<detail::ElementOf<Values>> compact(Values&& values, Keep&& keep,
                                         const ik_position& position = detail::here()) {
  const auto from = detail::handle_of(std::forward<Values>(values), position);
  const auto flags = detail::converted_handle<bool>(std::forward<Keep>(keep), position);
  ik_array* kept = nullptr;
  std::uint64_t length = 0;
  detail::check(ik_compact(from.get(), flags.get(), &position, &kept, &length));
  return Array<detail::ElementOf<Values>>::from_handle(kept, length);
}

// target[indices] = values, counting in memory order. Of equal indices the last wins. It waits for the
// device, to check the indices.
template <ArrayLike Target, ArrayLike Indices, Operand Values>
void scatter(Target&& target, Indices&& indices, Values&& values,
             const ik_position& position = detail::here()) {
  using T = detail::ElementOf<Target>;
  static_assert(std::same_as<std::remove_reference_t<Target>, Array<T, detail::rank_of<Target>>>,
                "isokern: ik::scatter needs a writable ik::Array");
  static_assert(std::is_integral_v<detail::ElementOf<Indices>>,
                "isokern: an index must be an integer; convert it with ik::cast");
  const auto places = detail::handle_of(std::forward<Indices>(indices), position);
  const auto stored = detail::converted_handle<T>(std::forward<Values>(values), position);
  detail::check(ik_scatter(target.handle_to_write(position), places.get(), stored.get(), &position));
}

}  // namespace isokern

// What the items of a group share: their places, memory and barriers. For kernels only.
#pragma once

#include "isokern/lang/view.hpp"

namespace isokern {

// Like index(), which is group_index * group_size + local_index along each axis.
template <std::size_t Rank = 1>
auto local_index(const ik_position& position = detail::here()) {
  return detail::per_axis("local_index", position, std::make_index_sequence<Rank>());
}

template <std::size_t Rank = 1>
auto group_index(const ik_position& position = detail::here()) {
  return detail::per_axis("group_index", position, std::make_index_sequence<Rank>());
}

template <std::size_t Rank = 1>
auto group_size(const ik_position& position = detail::here()) {
  return detail::per_axis("group_size", position, std::make_index_sequence<Rank>());
}

template <std::size_t Rank = 1>
auto group_count(const ik_position& position = detail::here()) {
  return detail::per_axis("group_count", position, std::make_index_sequence<Rank>());
}

// auto tile = ik::shared<float, 16, 16>(); One array for the group. Its contents are unspecified until
// written.
template <class T, std::size_t... Extents>
View<T, sizeof...(Extents)> shared(const ik_position& position = detail::here()) {
  detail::at(position);
  const ik_value start = detail::emit("shared", IK_PTR_SHARED, {}, {(sizeof(T) * ... * Extents), alignof(T)});
  return {start, IK_PTR_SHARED, {detail::constant(static_cast<std::int64_t>(Extents))...}};
}

// The bytes that Grid::with_shared_bytes asks for. Every call gives the same memory.
template <class T>
View<T> dynamic_shared(const ik_position& position = detail::here()) {
  static_assert(alignof(T) <= 16, "isokern: dynamic shared memory is aligned to 16 bytes");
  detail::at(position);
  const ik_value bytes = detail::emit("dynamic_size", IK_I64, {});
  const ik_value length =
      detail::emit("div", IK_I64, {bytes, detail::constant(static_cast<std::int64_t>(sizeof(T)))});
  return {detail::emit("dynamic_shared", IK_PTR_SHARED, {}), IK_PTR_SHARED, {length}};
}

// Waits for every item of the group that has not returned. They then see each other's stores.
inline void barrier(const ik_position& position = detail::here()) {
  detail::at(position);
  detail::emit("barrier", IK_VOID, {});
}

// A barrier that also counts the items for which the condition holds.
template <Number C>
Value<int> barrier_count(const C& condition, const ik_position& position = detail::here()) {
  detail::at(position);
  return detail::apply<std::uint32_t, bool>("barrier_count", condition);
}

template <Number C>
Value<bool> barrier_any(const C& condition, const ik_position& position = detail::here()) {
  return barrier_count(condition, position) != 0;
}

template <Number C>
Value<bool> barrier_all(const C& condition, const ik_position& position = detail::here()) {
  return barrier_count(!Value<bool>(condition), position) == 0;
}

}  // namespace isokern

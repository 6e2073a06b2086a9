// A warp is 32 consecutive items of a group, x first, on every device. For kernels only.
//
// `members` has a bit for each lane that takes part. Each of those that exists and has not returned must make
// the same call with the same mask.
#pragma once

#include "isokern/lang/value.hpp"

namespace isokern {

inline constexpr int warp_size = 32;
inline constexpr std::uint32_t all_lanes = 0xffffffff;

namespace detail {

// A mask of lanes, plain or traced, with the user's line.
struct LaneMask {
  template <Integer M>
  LaneMask(const M& mask, const ik_position& position = here()) {
    at(position);
    value = operand<std::uint32_t>(mask);
  }
  ik_value value = 0;
};

inline Value<int> place_in_group() {
  ik_value flat = constant(std::int64_t{0});
  for (const std::uint64_t axis : {2U, 1U, 0U}) {
    flat = emit("mul", IK_I64, {flat, emit("group_size", IK_I64, {}, {axis})});
    flat = emit("add", IK_I64, {flat, emit("local_index", IK_I64, {}, {axis})});
  }
  return Value<std::int64_t>(Computed{flat});
}

template <Number N, Integer I>
Value<ScalarOf<N>> shuffle(std::uint64_t mode, const N& number, const I& lane, const LaneMask& members) {
  using T = ScalarOf<N>;
  const ik_value sent = convert(operand<T>(number), type_of<T>(), stored_type<T>);
  const ik_value received =
      emit("shuffle", stored_type<T>, {members.value, sent, operand<std::uint32_t>(lane)}, {mode});
  return Value<T>(Computed{convert(received, stored_type<T>, type_of<T>())});
}

}  // namespace detail

// The item's place in its warp, and the warp's in its group.
inline Value<int> lane_index() { return detail::apply<int>("and", detail::place_in_group(), warp_size - 1); }
inline Value<int> warp_index() { return detail::apply<int>("shr", detail::place_in_group(), 5); }

// The value that another lane passes. Lane numbers and distances are taken modulo 32.
template <Number N, Integer I>
auto shuffle(const N& value, const I& lane, const detail::LaneMask& members = all_lanes) {
  return detail::shuffle(IK_SHUFFLE_FROM_LANE, value, lane, members);
}

// From `distance` lanes below. A lane that has none so far below gets its own value.
template <Number N, Integer I>
auto shuffle_up(const N& value, const I& distance, const detail::LaneMask& members = all_lanes) {
  return detail::shuffle(IK_SHUFFLE_UP, value, distance, members);
}

template <Number N, Integer I>
auto shuffle_down(const N& value, const I& distance, const detail::LaneMask& members = all_lanes) {
  return detail::shuffle(IK_SHUFFLE_DOWN, value, distance, members);
}

template <Number N, Integer I>
auto shuffle_xor(const N& value, const I& lane_bits, const detail::LaneMask& members = all_lanes) {
  return detail::shuffle(IK_SHUFFLE_XOR, value, lane_bits, members);
}

// A bit for each member for which the condition holds.
template <Number C>
Value<std::uint32_t> ballot(const C& condition, const detail::LaneMask& members = all_lanes) {
  return Value<std::uint32_t>(
      detail::Computed{detail::emit("ballot", IK_U32, {members.value, detail::operand<bool>(condition)})});
}

template <Number C>
Value<bool> warp_any(const C& condition, const detail::LaneMask& members = all_lanes) {
  return ballot(condition, members) != 0U;
}

template <Number C>
Value<bool> warp_all(const C& condition, const detail::LaneMask& members = all_lanes) {
  return ballot(!Value<bool>(condition), members) == 0U;
}

// A bit for each member whose value has the same bits as this lane's.
template <Number N>
Value<std::uint32_t> match(const N& value, const detail::LaneMask& members = all_lanes) {
  using T = ScalarOf<N>;
  const ik_value stored =
      detail::convert(detail::operand<T>(value), detail::type_of<T>(), detail::stored_type<T>);
  const ik_value bits = detail::emit("bitcast", detail::type_of<detail::BitsOf<T>>(), {stored});
  return Value<std::uint32_t>(detail::Computed{detail::emit("match", IK_U32, {members.value, bits})});
}

// Waits for the members. They then see each other's stores.
inline void warp_sync(const detail::LaneMask& members = all_lanes) {
  detail::emit("warp_sync", IK_VOID, {members.value});
}

}  // namespace isokern

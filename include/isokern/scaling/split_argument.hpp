// The arguments of a SplitKernel: how each is marked, and what each piece of the launch passes for it.
#pragma once

#include "isokern/scaling/halo_exchange.hpp"
#include "isokern/scaling/piece_advice.hpp"

namespace isokern {
namespace detail {

template <class A>
struct Marked {
  A& array;
  std::size_t halo;
  bool is_whole;
};

template <class A>
Marked<A> marked(A& argument) {
  return {argument, 0, false};
}
template <class A>
Marked<A> marked(Marked<A>& argument) {
  return argument;
}
template <class A>
Marked<A> marked(const Marked<A>& argument) {
  return argument;
}

// Flat lists, with one entry for each of the IR's parameters.
struct FlatArguments {
  explicit FlatArguments(std::size_t count) : arguments(count), cuts(count), windows(count) {}
  std::size_t place() const { return static_cast<std::size_t>(next - arguments.data()); }

  std::vector<ik_argument> arguments;
  std::vector<ik_cut> cuts;
  std::vector<ik_window> windows;
  ik_argument* next = arguments.data();
};

// A value or an ordinary array.
template <class P, class A>
class SplitArgument {
 public:
  SplitArgument(const Marked<A>& given, const ik_position& position)
      : given_(given), held_(given.array, position) {}

  void write(FlatArguments& flat) const {
    if constexpr (is_array)
      flat.cuts[flat.place()] = {given_.is_whole ? 0 : given_.array.extent(0), given_.halo};
    held_.write(flat.next);
  }

  // For a launch on a team, where it is not cut.
  void prepare(const Team& /*team*/, const ik_parameter_info& use, const ik_position& position) const {
    if (is_array && (use.writes != 0 || given_.halo != 0)) {
      reject(position,
             "each member of a team has all of an ordinary array, so a kernel can only read it; use an "
             "ik::ShardedArray");
    }
  }
  ArrayOutline outline() const {
    if constexpr (is_array) return {given_.array.size(), given_.array.extent(0), nullptr};
    return {};
  }
  void carry() const {}
  void write_for(std::size_t /*shard*/, FlatArguments& flat) const { held_.write(flat.next); }

  static std::string text(const Marked<A>& given, const ik_position& /*position*/) {
    if constexpr (is_array) return "; a whole array of " + as_text(given.array.shape());
    return "";
  }

 private:
  static constexpr bool is_array = IsArray<std::remove_const_t<A>>::value;

  Marked<A> given_;
  Argument<P> held_;
};

template <class T, std::size_t Rank, Sharded A>
class SplitArgument<View<T, Rank>, A> {
  using Plain = std::remove_const_t<T>;
  static_assert(std::same_as<std::remove_const_t<A>, ShardedArray<Plain, Rank>>,
                "isokern: the kernel's ik::View needs an ik::ShardedArray of its element type and rank");
  static_assert(std::is_const_v<T> || !std::is_const_v<A>,
                "isokern: a const ik::ShardedArray was passed where the kernel takes a writable ik::View");

 public:
  SplitArgument(const Marked<A>& given, const ik_position& /*position*/)
      : array_(given.array), halo_(given.halo), exchange_(given.array, given.halo) {
    for (std::size_t axis = 0; axis < Rank; ++axis) extents_[axis] = array_.extent(axis);
  }

  void prepare(const Team& team, const ik_parameter_info& /*use*/, const ik_position& position) {
    if (!team.has_members_of(array_.team())) reject(position, "a sharded array belongs to another team");
    if (halo_ > array_.halo()) {
      reject(position, "a halo of " + std::to_string(halo_) +
                           " rows was asked of an array that was made with " +
                           "{.halo = " + std::to_string(array_.halo()) + "}");
    }
    exchange_.take_edges();
  }
  ArrayOutline outline() const { return {array_.size(), array_.extent(0), &array_.partition().bounds}; }
  void carry() { exchange_.carry(); }

  void write_for(std::size_t shard, FlatArguments& flat) {
    exchange_.fill_halo(shard);
    const ik_range held = array_.rows_with_halo(array_.team().rank() + shard, halo_),
                   own = array_.partition().own_rows(shard);
    const std::uint64_t row_bytes = array_.bytes_in({0, 1});
    part_ = array_.rows(shard, held);
    flat.windows[flat.place()] = {held.first * row_bytes, {own.first * row_bytes, own.last * row_bytes}};
    *flat.next++ = {part_.handle(), nullptr, 0};
    for (const std::uint64_t& extent : extents_) *flat.next++ = {nullptr, &extent, sizeof extent};
  }

  static std::string text(const Marked<A>& given, const ik_position& position) {
    return "; " + given.array.text(position) +
           (given.halo != 0 ? " with a halo of " + std::to_string(given.halo) : "");
  }

 private:
  const ShardedArray<Plain, Rank>& array_;
  std::size_t halo_;
  HaloExchange<Plain, Rank> exchange_;
  std::array<std::uint64_t, Rank> extents_{};
  Array<Plain, Rank> part_;
};

}  // namespace detail

// Each piece of the launch may read all of this array, and none may write it.
template <class T, std::size_t Rank>
detail::Marked<const Array<T, Rank>> whole(const Array<T, Rank>& array) {
  return {array, 0, true};
}

// Each piece may also read so many rows on each side of its own. A sharded array's are exchanged first.
template <class A>
  requires(detail::IsArray<std::remove_cvref_t<A>>::value || Sharded<A>)
detail::Marked<std::remove_reference_t<A>> with_halo(A&& array, detail::Extent rows) {
  return {array, rows.size, false};
}

}  // namespace isokern

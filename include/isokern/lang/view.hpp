// A kernel's window on an array, and the work item's place in the launch.
#pragma once

#include <array>
#include <forward_list>
#include <iterator>
#include <memory>
#include <utility>

#include "isokern/lang/value.hpp"

namespace isokern {
namespace detail {

// Any integer, plain or traced, with the user's line.
struct Subscript {
  template <Number I>
  Subscript(const I& index, const ik_position& position = here()) {
    static_assert(Integer<I>, "isokern: an index must be an integer; convert it with ik::cast");
    at(position);
    value = operand<std::int64_t>(index);
    if constexpr (Scalar<I>) plain = static_cast<std::int64_t>(index);
  }

  ik_value value = 0;
  std::int64_t plain = 0;  // 0 for a traced index
};

template <std::size_t... Axes>
auto per_axis(const char* operation, const ik_position& position, std::index_sequence<Axes...> /*axes*/) {
  constexpr std::size_t rank = sizeof...(Axes);
  static_assert(rank >= 1 && rank <= 3, "isokern: a launch has 1, 2 or 3 dimensions");
  at(position);
  check(ik_build_grid_rank(rank));
  if constexpr (rank == 1) {
    return Value<std::int64_t>(Computed{emit(operation, IK_I64, {}, {0})});
  } else {
    return std::array{Value<std::int64_t>(Computed{emit(operation, IK_I64, {}, {rank - 1 - Axes})})...};
  }
}

}  // namespace detail

// auto i = ik::index(); or auto [row, column] = ik::index<2>(); The last one varies fastest.
template <std::size_t Rank = 1>
auto index(const ik_position& position = detail::here()) {
  return detail::per_axis("index", position, std::make_index_sequence<Rank>());
}

// The launch's size, in the order of index().
template <std::size_t Rank = 1>
auto grid_size(const ik_position& position = detail::here()) {
  return detail::per_axis("grid_size", position, std::make_index_sequence<Rank>());
}

// Row-major. Indices are not checked.
template <class T, std::size_t Rank = 1>
class View {
  static_assert(Rank >= 1 && Rank <= 3, "isokern: a View has 1, 2 or 3 dimensions");
  using Plain = std::remove_const_t<T>;
  using Element = std::conditional_t<std::is_const_v<T>, const Value<Plain>, Value<Plain>>;
  using Reference = std::conditional_t<std::is_const_v<T>, const Ref<Plain>, Ref<Plain>>;
  using Subscript = detail::Subscript;

 public:
  View(ik_value pointer, ik_type space, const std::array<ik_value, Rank>& extents)
      : start_{pointer, space}, extents_(extents) {}
  template <class Writable>
    requires std::same_as<const Writable, T>
  View(const View<Writable, Rank>& other)
      : start_(other.start_), extents_(other.extents_), elements_(other.elements_) {}
  View(const View&) = default;
  // A view is chosen while tracing, so assigning one under ik::when would take effect for every item.
  View& operator=(const View&) = delete;
  ~View() = default;

  Value<std::int64_t> extent(std::size_t axis) const {
    if (axis >= Rank) detail::fail("asks for extent " + std::to_string(axis) + " of a view with fewer axes");
    return Value<std::int64_t>(detail::Computed{extents_[axis]});
  }

  Value<std::int64_t> size() const {
    ik_value product = extents_[0];
    for (std::size_t axis = 1; axis < Rank; ++axis) {
      product = detail::emit("mul", IK_I64, {product, extents_[axis]});
    }
    return Value<std::int64_t>(detail::Computed{product});
  }

  // With any rank, [i] counts elements in memory order.
  Element& operator[](Subscript i) const { return elements_->emplace_front(locate(i)); }
  Element& operator()(Subscript i, Subscript j) const { return elements_->emplace_front(locate(i, j)); }
  Element& operator()(Subscript i, Subscript j, Subscript k) const {
    return elements_->emplace_front(locate(i, j, k));
  }

  Reference ref(Subscript i) const { return Reference(locate(i)); }
  Reference ref(Subscript i, Subscript j) const { return Reference(locate(i, j)); }
  Reference ref(Subscript i, Subscript j, Subscript k) const { return Reference(locate(i, j, k)); }

 private:
  template <class, std::size_t>
  friend class View;

  template <class... Rest>
  detail::Place locate(const Subscript& first, const Rest&... rest) const {
    static_assert(sizeof...(Rest) == 0 || sizeof...(Rest) + 1 == Rank,
                  "isokern: the number of indices must be the View's rank");
    ik_value flat = first.value;
    [[maybe_unused]] std::size_t axis = 0;
    ((flat =
          detail::emit("add", IK_I64, {detail::emit("mul", IK_I64, {flat, extents_[++axis]}), rest.value})),
     ...);
    return start_.advanced(flat, sizeof(T));
  }

  detail::Place start_;
  std::array<ik_value, Rank> extents_;
  // What indexing has given references to. They last as long as any copy of the view.
  std::shared_ptr<std::forward_list<Value<Plain>>> elements_ =
      std::make_shared<std::forward_list<Value<Plain>>>();
};

// table[index], where the table is the host's. For a traced index, the kernel keeps a copy of the table.
template <class Table, Integer I>
auto lookup(const Table& table, const I& index, const ik_position& position = detail::here()) {
  using T = std::remove_cvref_t<decltype(*std::data(table))>;
  if constexpr (Traced<I>) {
    detail::at(position);
    const ik_value start = detail::make(ik_build_constant_data, std::data(table),
                                        std::size(table) * sizeof(T), static_cast<std::uint32_t>(alignof(T)));
    const detail::Place element =
        detail::Place{start, IK_PTR_CONSTANT}.advanced(detail::operand<std::int64_t>(index), sizeof(T));
    const Value<T> loaded(element);
    return Value<T>(loaded);  // a variable, and no longer the element
  } else {
    return std::data(table)[index];
  }
}

}  // namespace isokern

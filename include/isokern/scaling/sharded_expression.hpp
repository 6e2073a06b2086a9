// Arithmetic on each element of sharded arrays. Making an expression involves no other rank.
#pragma once

#include "isokern/isokern.hpp"
#include "isokern/scaling/fingerprint.hpp"
#include "isokern/scaling/partition.hpp"

namespace isokern {

template <class T, std::size_t Rank = 1>
class ShardedArray;

// An Expression for each of this process's shards.
template <class T, std::size_t Rank = 1>
class ShardedExpression {
 public:
  using value_type = T;

  ShardedExpression(detail::Partition<Rank> partition, std::vector<Expression<T, Rank>> shards,
                    const std::string& sources)
      : partition_(std::move(partition)),
        shards_(std::move(shards)),
        sources_(detail::fingerprint(sources)) {}

  const Team& team() const { return partition_.team; }
  const Shape<Rank>& shape() const { return partition_.shape; }
  std::size_t size() const { return shape().size(); }

  const detail::Partition<Rank>& partition() const { return partition_; }
  const Expression<T, Rank>& own_elements(std::size_t i) const { return shards_[i]; }
  // For the ranks to compare. It tells apart expressions of different arrays.
  std::string identity(const ik_position& position) const {
    if (shards_.empty()) detail::reject(position, "the sharded expression has been moved from");
    return " (expression #" + std::to_string(sources_) + ")";
  }

 private:
  detail::Partition<Rank> partition_;
  std::vector<Expression<T, Rank>> shards_;
  std::uint64_t sources_;
};

namespace detail {

template <class A>
inline constexpr bool is_sharded = false;
template <class T, std::size_t Rank>
inline constexpr bool is_sharded<ShardedArray<T, Rank>> = true;
template <class T, std::size_t Rank>
inline constexpr bool is_sharded<ShardedExpression<T, Rank>> = true;

}  // namespace detail

template <class A>
concept Sharded = detail::is_sharded<std::remove_cvref_t<A>>;

namespace detail {

template <class A>
decltype(auto) own_elements_of(const A& operand, [[maybe_unused]] std::size_t i) {
  if constexpr (Sharded<A>) {
    return operand.own_elements(i);
  } else {
    return operand;
  }
}

template <class A>
std::string identity_of([[maybe_unused]] const A& operand, [[maybe_unused]] const ik_position& position) {
  if constexpr (Sharded<A>) {
    return operand.identity(position);
  } else {
    return "";
  }
}

template <class First, class... Rest>
const auto& first_partition(const First& first, [[maybe_unused]] const Rest&... rest) {
  if constexpr (Sharded<First>) {
    return first.partition();
  } else {
    return first_partition(rest...);
  }
}

template <std::size_t Rank, class Make>
auto make_sharded(const Partition<Rank>& partition, const std::string& sources, Make make) {
  std::vector<decltype(make(0))> shards;
  // Making a very large expression runs part of it.
  for (const Device& device : partition.team.devices()) {
    const DeviceScope scope(device);
    shards.push_back(make(shards.size()));
  }
  return ShardedExpression(partition, std::move(shards), sources);
}

}  // namespace detail

// As for arrays. The operands are plain values, or are sharded in one way. The function gives one value.
template <class Function, class... Operands>
  requires(Sharded<Operands> || ...)
auto map(Function function, const Operands&... operands) {
  static_assert(((Sharded<Operands> || detail::PlainElement<Operands>) && ...),
                "isokern: beside sharded operands, ik::map takes only plain values");
  const std::string sources = (std::string("map") + ... + detail::identity_of(operands, {}));
  const auto& partition = detail::first_partition(operands...);
  const auto check = [&]<class A>([[maybe_unused]] const A& operand) {
    if constexpr (Sharded<A>) partition.require_same(operand.partition(), {});
  };
  (check(operands), ...);
  return detail::make_sharded(partition, sources, [&](std::size_t i) {
    return detail::map_at({}, function, detail::own_elements_of(operands, i)...);
  });
}

// 0, 1, 2, ... through the whole shape: ik::iota(team, n), or ik::iota<2>(team, {rows, columns}).
template <std::size_t Rank = 1>
ShardedExpression<std::int64_t, Rank> iota(const Team& team, const std::type_identity_t<Shape<Rank>>& shape,
                                           const ik_position& position = detail::here()) {
  Array<char, Rank>::byte_size(shape, position);  // refuses a shape that is too large to count
  const detail::Partition<Rank> partition{team, shape, team.bounds(shape[0])};
  return detail::make_sharded(partition, "iota", [&](std::size_t i) {
    const ik_range rows = partition.own_rows(i);
    return isokern::iota<Rank>(partition.shape_of(rows), position) +
           static_cast<std::int64_t>(rows.first * partition.row_size());
  });
}

}  // namespace isokern

#pragma once

#include <cstring>

#include "isokern/scaling/sharded_expression.hpp"

namespace isokern {

struct Sharding {
  std::size_t halo = 0;      // the most rows on each side that ik::with_halo may ask for
  std::size_t multiple = 1;  // of rows, at which shards start; for a kernel with groups, their rows
};

// An array whose rows are divided among a team, and stay on its devices. Every rank makes the same calls on
// it in the same order, and an error on one is thrown on all.
template <class T, std::size_t Rank>
class ShardedArray {
 public:
  using value_type = T;

  // Zeros.
  ShardedArray(const Team& team, const Shape<Rank>& shape, const Sharding& sharding = {},
               const ik_position& position = detail::here())
      : ShardedArray(
            {team, shape, team.bounds(shape[0], std::clamp<std::size_t>(sharding.multiple, 1, INT32_MAX))},
            sharding, "", position) {}

  // Runs the expression.
  ShardedArray(const ShardedExpression<T, Rank>& expression, const Sharding& sharding = {},
               const ik_position& position = detail::here())
      : ShardedArray(expression.partition(), sharding, expression.identity(position), position) {
    assign(expression, position);
  }

  const Team& team() const { return partition_.team; }
  const Shape<Rank>& shape() const { return partition_.shape; }
  std::size_t size() const { return shape().size(); }
  std::size_t extent(std::size_t axis) const { return shape()[axis]; }

  // Calls work(elements, first_row) for each of this process's shards, with its device as the default.
  template <class Work>
  void for_each_shard(Work work, const ik_position& position = detail::here()) {
    visit("visiting ", work, position);
  }
  template <class Work>
  void for_each_shard(Work work, const ik_position& position = detail::here()) const {
    const_cast<ShardedArray&>(*this).for_each_shard(
        [&](const Array<T, Rank>& elements, std::size_t first) { work(elements, first); }, position);
  }

  // Stores what is sharded in the same way, a plain value, or an ordinary array that every rank has.
  template <class Source>
  void assign(const Source& source, const ik_position& position = detail::here()) {
    const std::string doing = "assigning to " + text(position) + detail::identity_of(source, position);
    team().for_each_device(doing, position, [&](std::size_t i) {
      const ik_range own = partition_.own_rows(i);
      Array<T, Rank> target = rows(i, own);
      if constexpr (detail::IsArray<Source>::value) {
        partition_.require_same({team(), source.shape(), partition_.bounds}, position);
        // The clone keeps a GPU from getting all of the source.
        target.assign(source.slice(own.first, own.last).clone(), position);
      } else {
        static_assert(!ArrayLike<Source>, "isokern: evaluate this expression first, or make a sharded one");
        if constexpr (Sharded<Source>) partition_.require_same(source.partition(), position);
        target.assign(detail::own_elements_of(source, i), position);
      }
    });
  }

  // All the elements on rank 0, and none on the others.
  Array<T, Rank> gather(const ik_position& position = detail::here()) const {
    const bool is_root = team().rank() == 0;
    Array<T, Rank> all;
    std::vector<Guard<const T, Rank>> own;
    std::optional<Guard<T, Rank>> target;
    team().agree("gathering " + text(position), position, [&] {
      for (std::size_t i = 0; i < shards_.size(); ++i) own.push_back(own_elements(i).read());
      if (is_root) all = Array<T, Rank>::unspecified(shape(), position);
      target.emplace(all.overwrite());
    });
    if (!is_root) team().network()->send(0, own[0].data(), own[0].size() * sizeof(T));
    for (std::size_t member = 0; is_root && member < team().size(); ++member) {
      const ik_range range = partition_.rows_of(member);
      T* const first = target->data() + range.first * partition_.row_size();
      if (partition_.is_own(member)) {
        std::ranges::copy(own[member], first);
      } else {
        team().network()->receive(member, first, bytes_in(range));
      }
    }
    team().agree("ending a gather", position, [] {});
    return all;
  }

  // What follows is for Isokern's own headers.
  const detail::Partition<Rank>& partition() const { return partition_; }
  // For the ranks to compare.
  std::string identity(const ik_position& position) const {
    if (shards_.empty()) detail::reject(position, "the sharded array has been moved from");
    return " (array " + std::to_string(number_) + ")";
  }
  std::string text(const ik_position& position) const {
    return partition_.template text<T>() + identity(position);
  }

  template <class Work>
  void visit(const std::string& doing, Work&& work, const ik_position& position) {
    team().for_each_device(doing + text(position), position, [&](std::size_t i) {
      const ik_range own = partition_.own_rows(i);
      Array<T, Rank> elements = rows(i, own);
      const ik_array* const lent = elements.handle();
      work(elements, static_cast<std::size_t>(own.first));
      // A new handle may have the address of one that was released.
      if (elements.handle() != lent || !elements.is_view_ || elements.shape() != partition_.shape_of(own)) {
        detail::reject(
            position,
            "the shard's array was replaced, swapped or moved from, which leaves the shard unchanged; "
            "store into it with assign() or write()");
      }
    });
  }

  std::size_t bytes_in(ik_range range) const { return partition_.shape_of(range).size() * sizeof(T); }
  const Array<T, Rank> own_elements(std::size_t i) const { return rows(i, partition_.own_rows(i)); }
  std::size_t halo() const { return halo_; }

  ik_range rows_with_halo(std::size_t member, std::size_t halo) const {
    const auto [first, last] = partition_.rows_of(member);
    if (first == last) return {first, last};
    return {first - (std::min<std::uint64_t>)(first, halo),
            last + (std::min<std::uint64_t>)(extent(0) - last, halo)};
  }

  // Rows of the whole array, from the i-th of this process's shards or its halo.
  Array<T, Rank> rows(std::size_t i, ik_range range) const {
    const std::uint64_t start = rows_with_halo(team().rank() + i, halo_).first;
    return shards_.at(i).slice(range.first - start, range.last - start);
  }

 private:
  ShardedArray(detail::Partition<Rank> partition, const Sharding& sharding, const std::string& source,
               const ik_position& position)
      : partition_(std::move(partition)), halo_(sharding.halo) {
    const std::string doing = "making an array of " + partition_.template text<T>() + source +
                              " with a halo of " + std::to_string(halo_);
    team().agree(doing, position, [&] {
      const auto is_multiple = [&](std::size_t bound) {
        return bound == extent(0) || bound % sharding.multiple == 0;
      };
      if (sharding.multiple == 0 || !std::ranges::all_of(partition_.bounds, is_multiple))
        detail::reject(position,
                       "the shards cannot start at multiples of " + std::to_string(sharding.multiple));
      Array<T, Rank>::byte_size(shape(), position);  // refuses a whole that is too large
      for (std::size_t i = 0; i < team().devices().size(); ++i)
        shards_.emplace_back(partition_.shape_of(rows_with_halo(team().rank() + i, halo_)), position);
    });
    if (team().network() != nullptr) number_ = team().network()->number_an_array();
  }

  detail::Partition<Rank> partition_;
  std::size_t halo_, number_ = 0;
  mutable std::vector<Array<T, Rank>> shards_;  // with their halos, which a launch that reads them fills
};

template <class T, std::size_t Rank>
ShardedArray(const ShardedExpression<T, Rank>&) -> ShardedArray<T, Rank>;

// Each element is what it would be in an ordinary array.
template <class T, std::size_t Rank, class Distribution>
void fill_random(ShardedArray<T, Rank>& array, const Distribution& distribution, const Draws& draws,
                 const ik_position& position = detail::here()) {
  array.visit(
      "drawing with seed " + std::to_string(draws.seed) + ", stream " + std::to_string(draws.stream) +
          " and first " + std::to_string(draws.first) + " into ",
      [&](Array<T, Rank>& elements, std::size_t first_row) {
        const Draws own{draws.seed, draws.stream, draws.first + first_row * array.partition().row_size()};
        isokern::fill_random(elements, distribution, own, position);
      },
      position);
}

}  // namespace isokern

#include "algorithms/radix_pass.hpp"

namespace isokern::algorithms {
namespace {

using Int = Value<int>;
using Lanes = Value<std::uint32_t>;

// An item for each digit.
constexpr int items = digit_count, warps = items / warp_size;

// Each warp takes `rows` rows of 32 consecutive keys.
class Tile {
 public:
  Tile(const RadixArguments& arguments, int rows)
      : arguments_(arguments),
        rows_(rows),
        first_(group_index() * (rows * items)),
        count_(min(arguments.length() - first_, rows * items)),
        own_first_(warp_index() * (rows * warp_size) + lane_index()) {
    for (int row = 0; row < rows; ++row) keys_.push_back(arguments.key(first_ + min(slot(row), count_ - 1)));
  }

  void count() const {
    const View<std::uint32_t> counts = shared<std::uint32_t, digit_count>();
    counts[local_index()] = 0U;
    barrier();
    for (int row = 0; row < rows_; ++row)
      when(slot(row) < count_, [&] { atomic_add(counts[arguments_.digit_of(keys_[row])], 1); });
    barrier();
    arguments_.set_count(local_index(), group_index(), counts[local_index()]);
  }

  void move(bool has_values) const {
    const View<int, 2> counts = shared<int, warps, digit_count>();
    const std::vector<Int> ranks = rank_within_warps(counts);
    const TupleView distances = turn_counts_into_starts(counts);

    const TupleView sorted = TupleView::in_shared_memory(
        has_values ? Types{keys_[0].type, Type::u16} : Types{keys_[0].type}, rows_ * items);
    for (int row = 0; row < rows_; ++row)
      sorted.store(counts(warp_index(), ranks[row] & (digit_count - 1)) + (ranks[row] >> digit_bits),
                   {keys_[row], slot(row)});
    barrier();
    for (int row = 0; row < rows_; ++row) {
      const Int place = cast<int>(local_index()) + row * items;
      const Tuple entry = sorted[place];
      const AnyValue distance = distances.number(arguments_.digit_of(entry[0]));
      const Index to =
          compute("add", {distance, AnyValue(place).converted(distance.type)}).as<std::int64_t>();
      when(place < count_, [&] { arguments_.move(entry[0], first_ + entry.back().as<std::int64_t>(), to); });
    }
  }

 private:
  Int slot(int row) const { return own_first_ + row * warp_size; }
  // Slots past the end sort last.
  Int digit(int row) const {
    return select(slot(row) < count_, arguments_.digit_of(keys_[row]), digit_count - 1);
  }

  // How many earlier keys of the warp have each key's digit, and below that the digit, to save a register.
  // It leaves each warp's totals in `counts`.
  std::vector<Int> rank_within_warps(const View<int, 2>& counts) const {
    for (int k = 0; k < digit_count; k += warp_size) counts(warp_index(), k + lane_index()) = 0;
    warp_sync();
    const Lanes earlier_lanes = (1U << lane_index()) - 1U;
    std::vector<Int> ranks;
    ranks.reserve(rows_);
    for (int row = 0; row < rows_; ++row) {
      // A ballot for each bit is faster than `match`, which takes a turn for each distinct value.
      const Int own = digit(row);
      Lanes peers = all_lanes;
      for (int bit = 0; bit < digit_bits; ++bit) {
        const Condition is_set = (own & 1 << bit) != 0;
        const Lanes set = ballot(is_set);
        peers &= select(is_set, set, ~set);
      }
      const Int before = counts(warp_index(), own), in_row = popcount(peers & earlier_lanes);
      warp_sync();
      when(in_row == 0, [&] { counts(warp_index(), own) = before + popcount(peers); });
      warp_sync();
      ranks.push_back((before + in_row) * digit_count + own);
    }
    barrier();
    return ranks;
  }

  // Gives, for each digit, how far its keys go from their places in the sorted tile.
  TupleView turn_counts_into_starts(const View<int, 2>& counts) const {
    const Index own = local_index();
    const AnyValue destination = arguments_.start(own, group_index());
    Int total = 0;
    for (int warp = 0; warp < warps; ++warp) total += counts(warp, own);
    Int end = total;
    for (int distance = 1; distance < warp_size; distance *= 2) {
      const Int lower = shuffle_up(end, distance);
      end += select(lane_index() >= distance, lower, 0);
    }
    const View<int> of_warps = shared<int, warps>();
    when(lane_index() == warp_size - 1, [&] { of_warps[warp_index()] = end; });
    barrier();
    Int start = end - total;
    for (int warp = 0; warp + 1 < warps; ++warp) start += select(warp < warp_index(), of_warps[warp], 0);

    TupleView distances = TupleView::in_shared_memory({destination.type}, digit_count);
    distances.store(own, {compute("sub", {destination, AnyValue(start).converted(destination.type)})});
    for (int warp = 0; warp < warps; ++warp) {
      const Int count = counts(warp, own);
      counts(warp, own) = start;
      start += count;
    }
    barrier();
    return distances;
  }

  const RadixArguments& arguments_;
  int rows_;
  Index first_;
  Int count_, own_first_;
  Tuple keys_;
};

}  // namespace

void pass_in_tiles(const RadixPass& pass) {
  const int rows = size_of(pass.key_type) == 8 ? 12 : 24;
  const std::uint64_t tiles = divide_up(pass.length(), rows * items);
  count_then_move(pass, tiles, [&](Launch& launch, const RadixArguments& arguments, bool moves) {
    launch.fix("tiles");
    launch.over_groups(tiles, items, [&] {
      const Tile tile(arguments, rows);
      if (moves) return tile.move(pass.from.size() > 1);
      tile.count();
    });
  });
}

}  // namespace isokern::algorithms

#include "algorithms/scan_levels.hpp"

namespace isokern::algorithms {
namespace {

using Word = Value<std::uint64_t>;

constexpr int level_fan = warp_size, level_bits = 5;
// In one pass, each 32 bits of a total travel in one word with this mark, so that no fence is needed.
constexpr std::uint64_t written = std::uint64_t{1} << 32;

int words_in(Type type) { return size_of(type) == 8 ? 2 : 1; }

}  // namespace

ScanLevels::ScanLevels(const Types& types, const Operator& op, std::uint64_t tiles, bool in_one_pass)
    : types_(types), op_(op), in_one_pass_(in_one_pass) {
  for (const Type type : types) words_ += words_in(type);
  for (int level = 0; level < count; ++level, tiles = divide_up(tiles, level_fan))
    starts_[level + 1] = starts_[level] + tiles;
  const std::uint64_t length = starts_[count] + 1;
  totals_ = in_one_pass ? TypedArray::zeros(Layout::of({Type::u64}), length * words_)
                        : TypedArray::unspecified(Layout::of(types), length);
}

void ScanLevels::bind(Launch& launch) {
  launch.fix(in_one_pass_);
  bound_totals_ = launch.array(totals_);
  for (int level = 0; level <= count; ++level) bound_starts_[level] = launch.index(starts_[level]);
}

void ScanLevels::write(const Index& place, const Tuple& total) const {
  if (!in_one_pass_) return (*bound_totals_).store(place, total);
  int word = 0;
  for (const AnyValue& field : total) {
    const Word bits = field.with_bits_as(ir::unsigned_of_size(size_of(field.type))).as<std::uint64_t>();
    for (int half = 0; half < words_in(field.type); ++half)
      atomic_store((*bound_totals_).ref<std::uint64_t>(place * words_ + word++),
                   (bits >> 32 * half & UINT32_MAX) | written);
  }
}

Tuple ScanLevels::wait_for(const Index& place) const {
  Tuple total;
  int word = 0;
  for (const Type type : types_) {
    Word bits = 0U;
    for (int half = 0; half < words_in(type); ++half, ++word) {
      Word found = 0U;
      loop_while([&] { return found < written; },
                 [&] { found = atomic_load((*bound_totals_).ref<std::uint64_t>(place * words_ + word)); });
      bits |= (found & UINT32_MAX) << 32 * half;
    }
    total.push_back(AnyValue(bits).converted(ir::unsigned_of_size(size_of(type))).with_bits_as(type));
  }
  return total;
}

// Each level becomes its own running totals, which start again at every 32nd.
void ScanLevels::fill_upper_levels() const {
  for (int level = 0; level < count && starts_[level + 1] - starts_[level] > 1; ++level) {
    Launch launch("scan_level");
    launch.fix(op_.name);
    const auto totals = launch.array(totals_);
    const auto start = launch.index(starts_[level]), end = launch.index(starts_[level + 1]);
    launch.over_items(divide_up(starts_[level + 1] - starts_[level], level_fan), [&] {
      const Index first = *start + index() * level_fan;
      const Variables total((*totals)[first]);
      for (const Index place : range(first + 1, min(first + level_fan, *end))) {
        total.set(op_.combine(total.get(), (*totals)[place]));
        (*totals).store(place, total.get());
      }
      (*totals).store(*end + index(), total.get());
    });
  }
}

// A warp for each level. The last tile under a total of the next level also publishes that. A level's first
// slot is left with its fold, and the second with the fold of all but its last total.
TupleView ScanLevels::fold_in_warps(const Index& tile) const {
  TupleView found = TupleView::in_shared_memory(types_, count * level_fan);
  const Value<int> level = warp_index(), lane = lane_index();
  when(level < count, [&] {
    Index start = 0, next_start = 0;
    for (int candidate = 0; candidate < count; ++candidate) {
      start = select(level == candidate, *bound_starts_[candidate], start);
      next_start = select(level == candidate, *bound_starts_[candidate + 1], next_start);
    }
    const Value<int> number = cast<int>(tile), place = number >> level_bits * level,
                     digit = place & (level_fan - 1);
    const Condition is_last = ((number + 1) & ((level_fan << level_bits * level) - 1)) == 0;
    when(lane < digit || is_last,
         [&] { found.store(level * level_fan + lane, wait_for(start + (place - digit + lane))); });
    warp_sync();
    when(lane == 0 && digit > 0, [&] {
      const Variables total(found[level * level_fan]);
      repeat(level_fan - 3, op_.is_small, [&](const Index& k) {
        const Tuple next = found[level * level_fan + k + 1];
        when(cast<int>(k) + 2 < digit, [&] { total.set(op_.combine(total.get(), next)); });
      });
      when(digit > 1, [&] {
        const Tuple shorter = total.get();
        total.set(op_.combine(shorter, found[level * level_fan + digit - 1]));
        found.store(level * level_fan + 1, shorter);
      });
      when(is_last, [&] {
        write(next_start + (place >> level_bits),
              op_.combine(total.get(), found[level * level_fan + level_fan - 1]));
      });
      found.store(level * level_fan, total.get());
    });
  });
  barrier();
  return found;
}

ScanLevels::Parts ScanLevels::look_back(const Index& tile) const {
  const TupleView parts = in_one_pass_ ? fold_in_warps(tile) : *bound_totals_;
  return [this, parts, last = AnyValue(tile)](const Index& asker,
                                              const std::function<void(const Tuple&)>& absorb) {
    for (int level = count - 1; level >= 0; --level) {
      const Index place = asker >> level_bits * level;
      const Index slot = level == 0 ? last.as<std::int64_t>() - asker : Index(level * level_fan);
      when((place & (level_fan - 1)) != 0,
           [&] { absorb(parts[in_one_pass_ ? slot : *bound_starts_[level] + place - 1]); });
    }
  };
}

}  // namespace isokern::algorithms

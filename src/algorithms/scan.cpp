// A group scans one tile: each item a run of it, then 16 items the runs' totals, then one item theirs.
#include <algorithm>

#include "algorithms/algorithms.hpp"
#include "algorithms/scan_levels.hpp"

namespace isokern::algorithms {
namespace {

constexpr int fan = 16, items = fan * fan;

int run_length_for(const Types& types) {
  return static_cast<int>(std::bit_floor(std::clamp(64 / Layout::of(types).size, 1U, 16U)));
}

// Binds its arguments when it is made. The other members trace, in their order here.
class TileScanner {
 public:
  TileScanner(Launch& launch, const Expression& input, const Operator& op)
      : formula_(input), types_(input.layout.types()), op_(op), run_length_(run_length_for(types_)) {
    const Hardware hardware = Hardware::current();
    formula_.bind(launch);
    launch.fix(op.name);
    is_gpu_ = launch.fix(hardware.is_gpu);
    is_host_ = launch.fix(hardware.is_host());
    length_ = launch.index(input.size());
  }

  // Past the end it repeats the last element, which changes no earlier total.
  void load() {
    staged_ = TupleView::in_shared_memory(types_, with_padding(run_length_ * items));
    for_each_row(formula_.is_small(), [&](const Index& slot, const Index& place, bool is_inside) {
      staged_->store(slot, formula_(is_inside ? place : min(place, *length_ - 1)));
    });
    barrier();
  }

  // Calls `with_total` in one item.
  void scan_within_tile(const std::function<void(const Tuple&)>& with_total) {
    const Index item = local_index();
    of_runs_ = TupleView::in_shared_memory(types_, with_padding(items));
    of_fans_ = TupleView::in_shared_memory(types_, fan);
    const Index first = padded(item * run_length_);
    run_ = {(*staged_)[first]};
    for (int k = 1; k < run_length_; ++k) run_.push_back(op_.combine(run_.back(), (*staged_)[first + k]));
    of_runs_->store(padded(item), run_.back());
    barrier();
    when(item < fan, [&] { of_fans_->store(item, scan_in_place(*of_runs_, padded(item * fan))); });
    barrier();
    when(item == 0, [&] { with_total(scan_in_place(*of_fans_, 0)); });
  }

  void add_what_comes_before(const ScanLevels& levels) {
    const Index item = local_index();
    const Variables before(types_);
    Condition has_any = false;
    const auto absorb = [&](const Tuple& part) {
      when(has_any, [&] { before.set(op_.combine(before.get(), part)); }).otherwise([&] {
        before.set(part);
      });
      has_any = true;
    };
    barrier();
    levels.look_back(group_index(), absorb);
    when(item >= fan, [&] { absorb((*of_fans_)[item / fan - 1]); });
    when(item % fan != 0, [&] { absorb((*of_runs_)[padded(item - 1)]); });
    const Index first = padded(item * run_length_);
    for (int k = 0; k < run_length_; ++k) {
      const Variables total(run_[k]);
      when(has_any, [&] { total.set(op_.combine(before.get(), run_[k])); });
      staged_->store(first + k, total.get());
    }
    barrier();
  }

  void give(const ScanOutput& output) const {
    for_each_row(true, [&](const Index& slot, const Index& place, bool is_inside) {
      if (is_inside) return output(place, (*staged_)[slot]);
      when(place < *length_, [&] { output(place, (*staged_)[slot]); });
    });
  }

 private:
  // A spare slot after every 32 puts the items' runs in different banks.
  int with_padding(int count) const { return is_gpu_ ? count + count / 32 : count; }
  Index padded(const Index& slot) const { return is_gpu_ ? slot + (slot >> 5) : slot; }

  void for_each_row(bool is_small, const std::function<void(const Index&, const Index&, bool)>& visit) const {
    const Index first = group_index() * (run_length_ * items), item = local_index();
    const auto rows = [&](bool is_inside) {
      repeat(run_length_, is_inside && is_gpu_, [&](const Index& row) {
        visit(padded(item) + row * with_padding(items), first + row * items + item, is_inside);
        if (is_host_) barrier();  // so that memory is visited in order
      });
    };
    if (!is_small) return rows(false);
    when(first + run_length_ * items <= *length_, [&] { rows(true); }).otherwise([&] { rows(false); });
  }

  Tuple scan_in_place(const TupleView& slots, const Index& first) const {
    const Variables total(slots[first]);
    if (!op_.is_small) {
      repeat(fan - 1, false, [&](const Index& k) {
        total.set(op_.combine(total.get(), slots[first + k + 1]));
        slots.store(first + k + 1, total.get());
      });
      return total.get();
    }
    // All the loads come first, so that none waits for a store.
    std::vector<Tuple> totals{total.get()};
    for (int k = 1; k < fan; ++k) totals.push_back(op_.combine(totals.back(), slots[first + k]));
    for (int k = 1; k < fan; ++k) slots.store(first + k, totals[k]);
    return totals.back();
  }

  Formula formula_;
  Types types_;
  const Operator& op_;
  int run_length_;
  bool is_gpu_ = false, is_host_ = false;
  Launch::IndexArgument length_;
  std::optional<TupleView> staged_, of_runs_, of_fans_;
  std::vector<Tuple> run_;
};

}  // namespace

void scan(const Expression& whole_input, const Operator& op,
          const std::function<ScanOutput(Launch&)>& bind_output) {
  if (whole_input.size() == 0) return;
  Expression input = whole_input;
  make_room(input.fields);
  const Types types = input.layout.types();
  const std::uint64_t tiles = divide_up(input.size(), run_length_for(types) * items);
  if (tiles > ScanLevels::most_tiles) refuse("$ elements are too many to scan", input.size());
  // A tile that stopped at an assertion would leave the later ones waiting.
  const bool in_one_pass = Hardware::current().ordered_groups && !op.may_trap && !Formula(input).may_trap();
  ScanLevels levels(types, op, tiles, in_one_pass);

  if (!in_one_pass && tiles > 1) {
    Launch launch("scan_totals");
    TileScanner scanner(launch, input, op);
    levels.bind(launch);
    launch.over_groups(tiles, items, [&] {
      scanner.load();
      scanner.scan_within_tile([&](const Tuple& total) { levels.publish(group_index(), total); });
    });
    levels.fill_upper_levels();
  }

  Launch launch("scan");
  TileScanner scanner(launch, input, op);
  levels.bind(launch);
  const ScanOutput output = bind_output(launch);
  launch.over_groups(tiles, items, [&] {
    scanner.load();
    scanner.scan_within_tile([&](const Tuple& total) {
      if (in_one_pass) levels.publish(group_index(), total);
    });
    scanner.add_what_comes_before(levels);
    scanner.give(output);
  });
}

void inclusive_scan(const Expression& input, const Operator& op, const TypedArray& target) {
  scan(input, op, [&](Launch& launch) -> ScanOutput {
    launch.fix("into");
    return
        [out = launch.array(target)](const Index& place, const Tuple& total) { (*out).store(place, total); };
  });
}

TypedArray exclusive_scan(const Expression& input, const Operator& op, const Expression& initial) {
  const Expression place = Expression::of_indices(Extents::line(input.size()));
  Expression shifted = input.at(apply("sub", Type::i64, {place, Expression::of_number(1)}));
  for (std::size_t i = 0; i < shifted.fields.size(); ++i)
    shifted.fields[i] =
        apply("select", input.layout.fields[i].type, {place, shifted.field(i), initial.field(i)}).fields[0];
  TypedArray result = TypedArray::unspecified(input.layout, input.size());
  inclusive_scan(shifted, op, result);
  return result;
}

}  // namespace isokern::algorithms

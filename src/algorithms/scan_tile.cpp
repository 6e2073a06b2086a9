#include "algorithms/scan_tile.hpp"

#include <algorithm>

namespace isokern::algorithms {
namespace {

constexpr int fan = 16, tile_items = fan * fan;

// The group is a row for each warp, so that `cpu` can see that a vector has one warp's number.
Index warp() { return local_index<2>()[0]; }
Index item() { return warp() * warp_size + local_index<2>()[1]; }

}  // namespace

std::uint64_t TileScanner::tile_size(const Types& types) {
  return std::bit_floor(std::clamp(64 / Layout::of(types).size, 1U, 16U)) * tile_items;
}

ik_grid TileScanner::grid(std::uint64_t groups) {
  return {
      2, {groups * warp_size, tile_items / warp_size, 1}, {warp_size, tile_items / warp_size, 1}, 0, nullptr};
}

TileScanner::TileScanner(Launch& launch, const Expression& input, const Operator& op)
    : formula_(input),
      types_(input.layout.types()),
      op_(op),
      may_trap_(op.may_trap || formula_.may_trap()),
      run_length_(static_cast<int>(tile_size(types_) / tile_items)) {
  const Hardware hardware = Hardware::current();
  formula_.bind(launch);
  launch.fix(op.name);
  is_gpu_ = launch.fix(hardware.is_gpu);
  is_host_ = launch.fix(hardware.is_host());
  across_lanes_ = launch.fix(hardware.is_cpu_compiler);
  length_ = launch.index(input.size());
}

Index TileScanner::slot_in(const Index& row) const { return padded(item()) + row * with_padding(tile_items); }
Index TileScanner::place_in(const Index& row) const {
  return (*tile_ * run_length_ + row) * tile_items + item();
}

void TileScanner::for_each_row(bool is_small, const std::function<void(const Index&, bool)>& visit) const {
  const auto rows = [&](bool is_inside) {
    repeat(run_length_, is_inside && is_gpu_, [&](const Index& row) {
      visit(row, is_inside);
      if (is_host_) barrier();  // so that memory is visited in order
    });
  };
  if (!is_small) return rows(false);
  when((*tile_ + 1) * (run_length_ * tile_items) <= *length_, [&] { rows(true); }).otherwise([&] {
    rows(false);
  });
}

std::vector<Tuple> TileScanner::scan_in_registers(const TupleView& slots, const Index& first,
                                                  int count) const {
  std::vector<Tuple> totals(count);
  for (int k = 0; k < count; ++k) totals[k] = slots[first + k];
  for (int half = 1; half < count; half *= 2) {
    for (int k = 0; k < count; ++k) {
      if ((k & half) != 0) totals[k] = op_.combine(totals[(k & -half) - 1], totals[k]);
    }
  }
  return totals;
}

// It is done again after the wait for earlier tiles. Keeping it would leave a GPU room for fewer groups.
std::vector<Tuple> TileScanner::scan_own_run() const {
  return scan_in_registers(staged_, padded(item() * run_length_), run_length_);
}

void TileScanner::scan_fan_in_place(const TupleView& slots, const Index& first) const {
  if (op_.is_small) {
    const std::vector<Tuple> totals = scan_in_registers(slots, first, fan);
    for (int k = 1; k < fan; ++k) slots.store(first + k, totals[k]);
    return;
  }
  repeat(fan * std::countr_zero(unsigned{fan}), false, [&](const Index& step) {
    const Index half = Index(1) << step / fan, k = step % fan;
    when((k & half) != 0,
         [&] { slots.store(first + k, op_.combine(slots[first + (k & -half) - 1], slots[first + k])); });
  });
}

Tuple TileScanner::scan_across_lanes(const Tuple& own, int width) const {
  const Variables total(own);
  const Value<int> lane = lane_index();
  for (int half = 1; half < width; half *= 2) {
    Tuple lower;
    for (const AnyValue& field : total.get()) lower.push_back(field.from_lane((lane & -half) - 1));
    when((lane & half) != 0, [&] { total.set(op_.combine(lower, total.get())); });
  }
  return total.get();
}

// Past the end it repeats the last element, which changes no earlier total.
void TileScanner::load(const Index& tile) {
  tile_ = tile;
  staged_ = TupleView::in_shared_memory(types_, with_padding(run_length_ * tile_items));
  for_each_row(formula_.is_small(), [&](const Index& row, bool is_inside) {
    const Tuple element = formula_(is_inside ? place_in(row) : min(place_in(row), *length_ - 1));
    staged_.store(slot_in(row), across_lanes_ ? scan_across_lanes(element, run_length_) : element);
  });
}

void TileScanner::scan_within_tile(const std::function<void(const Tuple&)>& with_total) {
  of_runs_ = TupleView::in_shared_memory(types_, with_padding(tile_items));
  of_fans_ = TupleView::in_shared_memory(types_, warp_size);
  if (across_lanes_) {
    of_runs_.store(item(), scan_across_lanes(staged_[(item() + 1) * run_length_ - 1], fan));
    meet(tile_items, may_trap_);
    when(warp() == 0, [&] {
      of_fans_.store(item(), scan_across_lanes(of_runs_[(item() & (fan - 1)) * fan + fan - 1], fan));
    });
  } else {
    of_runs_.store(padded(item()), scan_own_run().back());
    meet(tile_items, may_trap_);
    when(item() < fan, [&] {
      scan_fan_in_place(of_runs_, padded(item() * fan));
      of_fans_.store(item(), of_runs_[padded(item() * fan) + fan - 1]);
    });
  }
  meet(tile_items, may_trap_);
  when(item() == 0, [&] {
    if (!across_lanes_) scan_fan_in_place(of_fans_, 0);
    with_total(of_fans_[fan - 1]);
  });
}

void TileScanner::wait_for_group() const { meet(tile_items, may_trap_); }

void TileScanner::add_what_comes_before(const ScanLevels::Parts& parts) {
  const Variables before(types_);
  Condition has_any = false;
  const auto absorb = [&](const Tuple& part) {
    when(has_any, [&] { before.set(op_.combine(before.get(), part)); }).otherwise([&] { before.set(part); });
    has_any = true;
  };
  parts(*tile_, absorb);
  when(item() >= fan, [&] { absorb(of_fans_[(item() >> std::countr_zero(unsigned{fan})) - 1]); });
  when((item() & (fan - 1)) != 0, [&] { absorb(of_runs_[padded(item() - 1)]); });
  if (across_lanes_) {
    before_runs_ = TupleView::in_shared_memory(types_, tile_items);
    before_runs_.store(item(), before.get());
  }
  const std::vector<Tuple> run = across_lanes_ ? std::vector<Tuple>() : scan_own_run();
  for (int k = 0; k < std::ssize(run); ++k) {
    const Variables total(run[k]);
    when(has_any, [&] { total.set(op_.combine(before.get(), run[k])); });
    staged_.store(padded(item() * run_length_) + k, total.get());
  }
}

Tuple TileScanner::finished(const Index& row) const {
  const Variables total(staged_[slot_in(row)]);
  if (!across_lanes_) return total.get();
  // A vector spans few runs, and choosing among them costs less than a gather.
  const int runs = warp_size / run_length_;
  const Index first_run = (row * (tile_items / warp_size) + warp()) * runs;
  Tuple before = before_runs_[runs <= 4 ? first_run : first_run + lane_index() / run_length_];
  for (int run = 1; run < runs && runs <= 4; ++run) {
    const Tuple later = before_runs_[first_run + run];
    for (std::size_t i = 0; i < before.size(); ++i)
      before[i] = choose(lane_index() >= run * run_length_, later[i], before[i]);
  }
  when(*tile_ != 0 || first_run != 0 || lane_index() >= run_length_,
       [&] { total.set(op_.combine(before, total.get())); });
  return total.get();
}

void TileScanner::give(const ScanOutput& output) const {
  for_each_row(true, [&](const Index& row, bool is_inside) {
    when(is_inside ? Condition(true) : place_in(row) < *length_,
         [&] { output(place_in(row), finished(row)); });
  });
}

}  // namespace isokern::algorithms

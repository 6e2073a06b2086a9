#include "algorithms/algorithms.hpp"
#include "algorithms/scan_tile.hpp"

namespace isokern::algorithms {
namespace {

struct ScanPlan {
  bool in_one_pass = false, in_pairs = false;
};

ScanPlan choose_plan(const Expression& input, const Operator& op) {
  const Hardware hardware = Hardware::current();
  // A tile that stopped at an assertion would leave the later ones waiting.
  if (!hardware.ordered_groups || op.may_trap) return {};
  const Formula formula(input);
  if (formula.may_trap()) return {};
  // Groups mostly wait for earlier ones, so a GPU's speed depends on how much it can have under way.
  return {true, hardware.is_gpu && op.is_small && formula.is_small() &&
                    Layout::of(input.layout.types()).size <= 16};
}

void scan_tiles(const Expression& whole_input, const Operator& op,
                const std::function<ScanOutput(Launch&)>& bind_output) {
  Expression input = whole_input;
  make_room(input.fields);
  const Types types = input.layout.types();
  const std::uint64_t tiles = divide_up(input.size(), TileScanner::tile_size(types));
  if (tiles > ScanLevels::most_tiles) refuse("$ elements are too many to scan", input.size());
  const ScanPlan plan = choose_plan(input, op);
  const int per_group = plan.in_pairs && tiles > 1 ? 2 : 1;
  const std::uint64_t groups = divide_up(tiles, per_group);
  ScanLevels levels(types, op, groups * per_group, plan.in_one_pass);

  if (!plan.in_one_pass && tiles > 1) {
    Launch launch("scan_totals");
    TileScanner scanner(launch, input, op);
    levels.bind(launch);
    launch.run(TileScanner::grid(tiles), [&] {
      scanner.load(TileScanner::group());
      scanner.wait_for_group();
      scanner.scan_within_tile([&](const Tuple& total) { levels.publish(TileScanner::group(), total); });
    });
    levels.fill_upper_levels();
  }

  Launch launch("scan");
  launch.fix(per_group);
  const TileScanner bound(launch, input, op);
  levels.bind(launch);
  const ScanOutput output = bind_output(launch);
  launch.run(TileScanner::grid(groups), [&] {
    std::vector<TileScanner> scanners(per_group, bound);
    const auto tile = [&](int k) { return TileScanner::group() * per_group + k; };
    for (int k = 0; k < per_group; ++k) scanners[k].load(tile(k));
    bound.wait_for_group();
    for (int k = 0; k < per_group; ++k) {
      scanners[k].scan_within_tile([&](const Tuple& total) {
        if (plan.in_one_pass) levels.publish(tile(k), total);
      });
    }
    bound.wait_for_group();
    const ScanLevels::Parts parts = levels.look_back(tile(per_group - 1));
    for (TileScanner& scanner : scanners) scanner.add_what_comes_before(parts);
    bound.wait_for_group();
    for (const TileScanner& scanner : scanners) scanner.give(output);
  });
}

Tuple without_place(const Tuple& placed) { return {placed.begin(), placed.end() - 1}; }

// The last tile is filled up with copies of the last element, on which an operator must not fail. So each
// total carries the place where it ends, and one that ends no later than the total before it is ignored.
Operator ignoring_copies(const Operator& op) {
  const auto combine = [&op](const Tuple& a, const Tuple& b) {
    const Variables total(a);
    when(a.back().as<std::int64_t>() < b.back().as<std::int64_t>(),
         [&] { total.set(joined(op.combine(without_place(a), without_place(b)), {b.back()})); });
    return total.get();
  };
  return {op.name + " placed", combine, op.is_small, true};
}

}  // namespace

void scan(const Expression& input, const Operator& op,
          const std::function<ScanOutput(Launch&)>& bind_output) {
  if (input.size() == 0) return;
  if (!op.may_trap) return scan_tiles(input, op, bind_output);
  const Expression placed = Expression::zipped({input, Expression::of_indices(input.shape)});
  scan_tiles(placed, ignoring_copies(op), [&](Launch& launch) -> ScanOutput {
    return [output = bind_output(launch)](const Index& place, const Tuple& total) {
      output(place, without_place(total));
    };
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

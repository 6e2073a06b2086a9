// Each pass shortens the axis, in an order that only the shape decides.
#include "algorithms/algorithms.hpp"

namespace isokern::algorithms {
namespace {

constexpr int tile_columns = ReductionTile::columns, tile_size = ReductionTile::size;
// Where there are no tiles, an item folds so many elements, spread evenly along it.
constexpr std::uint64_t strand_length = 32;

// The elements as [outer][length][inner], where `length` is the axis.
struct Blocks {
  std::uint64_t outer = 1, length = 1, inner = 1;
};

// Computes the input at an element of Blocks.
class Reader {
 public:
  Reader(Launch& launch, const Expression& input, Axis axis)
      : formula_(input), axis_(formula_.needs_coordinates() ? axis : std::nullopt) {
    formula_.bind(launch);
    launch.fix(axis_.value_or(3));
    if (axis_) divisor_ = launch.index(input.shape[*axis_ == 0 ? 2 : 1]);
  }

  bool is_small() const { return formula_.is_small(); }

  Tuple operator()(const Index& place, const Index& outer, const Index& along, const Index& inner) const {
    if (!axis_) return formula_(place);
    using Coordinates = Formula::Coordinates;
    const Coordinates at = *axis_ == 0   ? Coordinates{along, inner / *divisor_, inner % *divisor_}
                           : *axis_ == 1 ? Coordinates{outer, along, inner}
                                         : Coordinates{outer / *divisor_, outer % *divisor_, along};
    return formula_(place, &at);
  }

 private:
  Formula formula_;
  Axis axis_;
  Launch::IndexArgument divisor_;
};

// An item's share: some columns of elements, of which the last row may be incomplete.
struct Strands {
  // The order is the same however many rows are loaded at once.
  std::vector<Variables> fold(const Operator& op, const Types& types) const {
    std::vector<Variables> totals;
    totals.reserve(count);
    for (int column = 0; column < count; ++column) totals.emplace_back(types);
    const auto absorb = [&](int column, const Index& row, const Tuple& value) {
      const Variables& total = totals[column];
      when(row == 0, [&] { total.set(value); }).otherwise([&] { total.set(op.combine(total.get(), value)); });
    };
    const Index batches = rows_at_once * count == 1 ? Index(0) : whole_rows / rows_at_once;
    if (rows_at_once * count > 1) {
      for (const Index batch : range(batches)) {
        std::vector<Tuple> values(rows_at_once * count);
        for (int k = 0; k < rows_at_once * count; ++k)
          values[k] = element(batch * rows_at_once + k / count, k % count);
        for (int k = 0; k < count; ++k) absorb(k, batch, values[k]);
        for (int k = count; k < rows_at_once * count; ++k)
          totals[k % count].set(op.combine(totals[k % count].get(), values[k]));
      }
    }
    for (const Index row : range(batches * rows_at_once, rows)) {
      for (int column = 0; column < count; ++column)
        when(exists(row, column), [&] { absorb(column, row, element(row, column)); });
    }
    return totals;
  }

  int count, rows_at_once;
  Index whole_rows, rows;
  std::function<Condition(const Index& row, int column)> exists;
  std::function<Tuple(const Index& row, int column)> element;
};

// Leaves the total of the first `count` in the first.
void fold_columns(const TupleView& columns, const Index& count, const Operator& op, int items) {
  const Index item = local_index();
  int width = tile_columns;
  for (const int narrower : {32, 4, 1}) {
    meet(items, op.may_trap);
    when(item < narrower, [&] {
      const Variables total(columns[item]);
      repeat(width / narrower - 1, op.is_small, [&](const Index& k) {
        const Index column = item + (k + 1) * narrower;
        const Tuple value = columns[column];
        when(column < count, [&] { total.set(op.combine(total.get(), value)); });
      });
      columns.store(item, total.get());
    });
    width = narrower;
  }
}

void fold_tiles(const Expression& input, Axis axis, Blocks blocks, const Operator& op,
                const TypedArray& totals, std::uint64_t skipped = 0) {
  const Hardware hardware = Hardware::current();
  Launch launch("reduce");
  launch.fix(op.name);
  const Reader read(launch, input, axis);
  const bool small = read.is_small() && op.is_small && input.fields.size() <= 2;
  // One vector that holds a whole row reads memory in order.
  const int items = launch.fix(small && hardware.is_cpu_compiler ? warp_size : tile_columns);
  const int rows_at_once = launch.fix(!small ? 1 : hardware.is_gpu ? 32 : items == tile_columns ? 4 : 1);
  const std::uint64_t tile_count = divide_up(blocks.length, tile_size);
  const auto length = launch.index(blocks.length), tiles = launch.index(tile_count);
  const bool skips = launch.fix(skipped != 0);
  const auto start = skips ? launch.index(skipped) : Launch::IndexArgument();
  const auto out = launch.array(totals);

  launch.over_groups(blocks.outer * tile_count, items, [&] {
    const Index item = local_index(), outer = group_index() / *tiles,
                first = group_index() % *tiles * tile_size;
    const Index count = min(*length - first, tile_size);
    const auto in_tile = [&](const Index& row, int column) {
      return row * tile_columns + column * items + item;
    };
    const Strands strands{tile_columns / items,
                          rows_at_once,
                          count / tile_columns,
                          (count + tile_columns - 1) / tile_columns,
                          [&](const Index& row, int column) { return in_tile(row, column) < count; },
                          [&](const Index& row, int column) {
                            const Index along = first + in_tile(row, column);
                            return read((skips ? *start : outer * *length) + along, outer, along, 0);
                          }};
    const std::vector<Variables> folded = strands.fold(op, input.layout.types());
    const TupleView columns = TupleView::in_shared_memory(input.layout.types(), tile_columns);
    for (int column = 0; column < strands.count; ++column)
      columns.store(column * items + item, folded[column].get());
    fold_columns(columns, count, op, items);
    when(item == 0, [&] { (*out).store(group_index(), columns[0]); });
  });
}

void fold_strands(const Expression& input, Axis axis, Blocks blocks, const Operator& op,
                  const TypedArray& totals) {
  Launch launch("reduce_across");
  launch.fix(op.name);
  const Reader read(launch, input, axis);
  const int rows_at_once = launch.fix(read.is_small() && op.is_small ? 4 : 1);
  const std::uint64_t part_count = divide_up(blocks.length, strand_length),
                      row_width = part_count * blocks.inner;
  const auto parts = launch.index(part_count), width = launch.index(row_width),
             inner = launch.index(blocks.inner);
  const auto block_size = launch.index(blocks.length * blocks.inner);
  const auto whole_rows = launch.index(blocks.length / part_count),
             rows = launch.index(divide_up(blocks.length, part_count));
  const auto out = launch.array(totals);

  const auto fold = [&](const Index& outer, const Index& across) {
    const auto in_block = [&](const Index& row) { return row * *width + across; };
    const Strands strand{1,
                         rows_at_once,
                         *whole_rows,
                         *rows,
                         [&](const Index& row, int) { return in_block(row) < *block_size; },
                         [&](const Index& row, int) {
                           return read(outer * *block_size + in_block(row), outer,
                                       row * *parts + across / *inner, across % *inner);
                         }};
    (*out).store(outer * *width + across, strand.fold(op, input.layout.types())[0].get());
  };
  // Rows that would fill no vector are run together.
  if (launch.fix(row_width < 16))
    return launch.over_items(blocks.outer * row_width, [&] { fold(index() / *width, index() % *width); });
  launch.run({2, {row_width, blocks.outer, 1}, {}, 0, nullptr}, [&] { fold(index<2>()[0], index<2>()[1]); });
}

void put_before_each(const Expression& initial, const Operator& op, const TypedArray& totals) {
  Launch launch("reduce_initial");
  launch.fix(op.name);
  Formula first(initial);
  first.bind(launch);
  const auto out = launch.array(totals);
  launch.over_items(totals.length(), [&] { (*out).store(index(), op.combine(first(0), (*out)[index()])); });
}

}  // namespace

TypedArray reduce_tiles(const Expression& input, std::uint64_t first, std::uint64_t count,
                        const Operator& op) {
  Expression elements = input;
  make_room(elements.fields);
  TypedArray totals = TypedArray::unspecified(input.layout, divide_up(count, tile_size));
  fold_tiles(elements, std::nullopt, {.length = count}, op, totals, first);
  return totals;
}

TypedArray reduce(const Expression& input, Axis axis, const Operator& op, const Expression* initial) {
  Blocks blocks;
  for (unsigned i = 0; i < 3; ++i)
    (!axis || i == *axis ? blocks.length : i < *axis ? blocks.outer : blocks.inner) *= input.shape[i];
  const std::uint64_t result_count = blocks.outer * blocks.inner;
  if (result_count == 0) return TypedArray::zeros(input.layout, 0);
  if (blocks.length == 0) {
    if (initial == nullptr)
      refuse("there is no result for no elements, and the shape is $", input.shape.text());
    return evaluate(initial->stretched(Extents::line(result_count)));
  }

  Expression rest = input;
  make_room(rest.fields);
  while (true) {
    const bool in_tiles = blocks.inner == 1 && (blocks.outer == 1 || blocks.length >= tile_columns);
    const std::uint64_t shorter = divide_up(blocks.length, in_tiles ? tile_size : strand_length);
    TypedArray totals = TypedArray::unspecified(input.layout, result_count * shorter);
    if (in_tiles) {
      fold_tiles(rest, axis, blocks, op, totals);
    } else {
      fold_strands(rest, axis, blocks, op, totals);
    }
    if (shorter == 1) {
      if (initial != nullptr) put_before_each(*initial, op, totals);
      return totals;
    }
    rest = Expression::borrowing(totals);
    blocks.length = shorter;
  }
}

}  // namespace isokern::algorithms

#include "algorithms/matmul.hpp"

namespace isokern::algorithms {
namespace {

// An item sums so many rows of one column at a time. As vectors, that is 12 registers.
constexpr int strip = 6;
constexpr int block_columns = 192;

// Sizes that fit the host's shared memory. A panel is a column for each item.
struct Blocking {
  int items, rows, depth;
};

void multiply_block(const ProductArguments& in, const Blocking& block, const Index& top, const Index& left) {
  const Index item = local_index();
  const Index rows = min(*in.rows - top, block.rows), strips = (rows + strip - 1) / strip;
  const Index panels = (min(*in.columns - left, block_columns) + block.items - 1) / block.items;
  // Copies are compact, where a factor's own rows might all compete for a few lines of the cache.
  const TupleView a_block = TupleView::in_shared_memory({in.type}, block.rows * block.depth);
  const TupleView b_panel = TupleView::in_shared_memory({in.type}, block.depth * block.items);
  const TupleView c_block = TupleView::in_shared_memory({in.type}, block.rows * block_columns);
  const auto in_c_block = [&](const Index& panel, const Index& row) {
    return (panel * block.rows + row) * block.items + item;
  };
  const auto column_of = [&](const Index& panel) { return left + panel * block.items + item; };

  for (const Index panel : range(panels)) {
    for (const Index row : range(strips * strip))
      c_block.store(in_c_block(panel, row), {AnyValue::constant(in.type, 0)});
  }
  for (const Index round : range((*in.depth + block.depth - 1) / block.depth)) {
    const Index first = round * block.depth, depth = min(*in.depth - first, block.depth);
    barrier();
    for (const Index row : range(strips * strip)) {
      const Index start = min(top + row, *in.rows - 1) * *in.depth + first;
      for (int k = 0; k < block.depth; k += block.items)
        when(k + item < depth,
             [&] { a_block.store(row * block.depth + k + item, (*in.a)[start + k + item]); });
    }
    barrier();
    for (const Index panel : range(panels)) {
      when(column_of(panel) < *in.columns, [&] {
        for (const Index k : range(depth))
          b_panel.store(k * block.items + item, (*in.b)[(first + k) * *in.columns + column_of(panel)]);
      });
      for (const Index number : range(strips)) {
        const Index row = number * strip;
        Tuple sum;
        for (int i = 0; i < strip; ++i) sum.push_back(c_block.number(in_c_block(panel, row + i)));
        const Variables sums(sum);
        for (const Index k : range(depth)) {
          const AnyValue b = b_panel.number(k * block.items + item);
          sum = sums.get();
          for (int i = 0; i < strip; ++i)
            sum[i] = multiply_add(a_block.number((row + i) * block.depth + k), b, sum[i]);
          sums.set(sum);
        }
        sum = sums.get();
        for (int i = 0; i < strip; ++i) c_block.store(in_c_block(panel, row + i), {sum[i]});
      }
    }
  }
  for (const Index row : range(rows)) {
    for (const Index panel : range(panels)) {
      when(column_of(panel) < *in.columns, [&] {
        (*in.c).store((top + row) * *in.columns + column_of(panel), c_block[in_c_block(panel, row)]);
      });
    }
  }
}

}  // namespace

void multiply_in_panels(const MatrixProduct& product, bool is_interpreter) {
  Launch launch("matmul_panels");
  const ProductArguments arguments(launch, product);
  const Blocking block{launch.fix(is_interpreter) ? block_columns : warp_size,
                       size_of(arguments.type) == 4 ? 192 : 96, is_interpreter ? 48 : 96};
  const std::uint64_t blocks_across = divide_up(product.columns, block_columns);
  const auto across = launch.index(blocks_across);
  launch.over_groups(divide_up(product.rows, block.rows) * blocks_across, block.items, [&] {
    multiply_block(arguments, block, group_index() / *across * block.rows,
                   group_index() % *across * block_columns);
  });
}

}  // namespace isokern::algorithms

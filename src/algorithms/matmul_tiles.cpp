#include "algorithms/matmul.hpp"

namespace isokern::algorithms {
namespace {

constexpr int product_items = 256, tile = 128, slab = 8;  // a slab is the steps of k that shared memory holds
constexpr int fetches = tile * slab / product_items;
// The first factor is turned over as it is stored. The padding spreads those stores over the banks.
constexpr int a_pitch = tile + 4;

// An item's 8 rows, or columns, are two runs of 4, so that it can read each run at once.
Index own(const Index& thread, int i) { return thread * 4 + (i / 4 * (tile / 2) + i % 4); }

void multiply_tile(const ProductArguments& in, const Index& top, const Index& left) {
  const Index item = local_index(), across = item & 15, down = item >> 4;
  const Index a_row = item >> 3, a_step = item & (slab - 1), b_step = item >> 5, b_column = item & 31;
  // Two of each, so that one barrier for each slab is enough.
  const TupleView a_slabs = TupleView::in_shared_memory({in.type}, 2 * slab * a_pitch);
  const TupleView b_slabs = TupleView::in_shared_memory({in.type}, 2 * slab * tile);

  // Past the last k the product is -0, which changes no sum. Past the other edges any number will do.
  const AnyValue zero = AnyValue::constant(in.type, 0), minus_zero = compute("neg", {zero});
  const auto fetch = [&](const Index& first) {
    const Index a_k = min(first + a_step, *in.depth - 1), b_k = min(first + b_step, *in.depth - 1);
    Tuple fetched;
    for (int i = 0; i < fetches; ++i) {
      fetched.push_back((*in.a).number(min(top + a_row + 32 * i, *in.rows - 1) * *in.depth + a_k));
      fetched.push_back((*in.b).number(b_k * *in.columns + min(left + b_column + 32 * i, *in.columns - 1)));
    }
    return fetched;
  };
  const auto stage = [&](const Index& first, const Index& buffer, const Tuple& fetched) {
    for (int i = 0; i < fetches; ++i) {
      a_slabs.store((buffer * slab + a_step) * a_pitch + a_row + 32 * i,
                    {choose(first + a_step < *in.depth, fetched[2 * i], minus_zero)});
      b_slabs.store((buffer * slab + b_step) * tile + b_column + 32 * i,
                    {choose(first + b_step < *in.depth, fetched[2 * i + 1], zero)});
    }
    barrier();
  };

  const Variables sums(Types(64, in.type));
  stage(0, 0, fetch(0));
  for (const Index round : range((*in.depth + slab - 1) / slab)) {
    const Index buffer = round & 1, next = (round + 1) * slab;
    const Tuple fetched = fetch(next);
    Tuple sum = sums.get();
    for (int k = 0; k < slab; ++k) {
      Tuple a, b;
      for (int i = 0; i < 8; ++i) {
        a.push_back(a_slabs.number((buffer * slab + k) * a_pitch + own(down, i)));
        b.push_back(b_slabs.number((buffer * slab + k) * tile + own(across, i)));
      }
      for (int i = 0; i < 64; ++i) sum[i] = multiply_add(a[i / 8], b[i % 8], sum[i]);
    }
    sums.set(sum);
    stage(next, buffer ^ 1, fetched);
  }

  const Tuple sum = sums.get();
  for (int i = 0; i < 64; ++i) {
    const Index row = top + own(down, i / 8), column = left + own(across, i % 8);
    when(row < *in.rows && column < *in.columns,
         [&] { (*in.c).store(row * *in.columns + column, {sum[i]}); });
  }
}

}  // namespace

void multiply_in_tiles(const MatrixProduct& product) {
  Launch launch("matmul");
  const ProductArguments arguments(launch, product);
  const std::uint64_t tiles_across = divide_up(product.columns, tile);
  const auto across = launch.index(tiles_across);
  launch.over_groups(divide_up(product.rows, tile) * tiles_across, product_items, [&] {
    multiply_tile(arguments, group_index() / *across * tile, group_index() % *across * tile);
  });
}

}  // namespace isokern::algorithms

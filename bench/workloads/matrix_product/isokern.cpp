#include "harness/data.hpp"
#include "harness/imported.hpp"
#include "kernels/matrix_product.hpp"
#include "workloads/matrix_product/job.hpp"

namespace bench::matrix_product {
namespace {

namespace example = examples::matrix_product;
static_assert(tile_size == example::tile_size);

void enter(Contest& contest) {
  const std::size_t side = contest.side() / (contest.at_gpu_size() ? 4 : 8), tiles = side / tile_size;
  const Input<float, 2> a(contest, {side, side}, Uniform<float>{1, -1, 1}),
      b(contest, {side, side}, Uniform<float>{2, -1, 1});
  const auto left = a.array.to_vector(), right = b.array.to_vector();
  const Tolerance tolerance{.error = 1e-3, .one_in = contest.at_gpu_size() ? 61U : 1U};
  Output<float, 2> c(contest, {side, side}, tolerance, [&](std::size_t i) {
    const std::size_t row = i / side, column = i % side;
    double sum = 0;
    for (std::size_t k = 0; k < side; ++k) sum += left[row * side + k] * right[k * side + column];
    return sum;
  });

  contest.add_isokern({&c}, example::multiply, ik::groups({tiles, tiles}, {tile_size, tile_size}), a.array,
                      b.array, c.array);
  const auto across = static_cast<int>(side);
  add_imported<void(const float*, const float*, float*, int)>(
      contest, {&c}, "matrix_product", "kernel", ik::groups({tiles, tiles}, {tile_size, tile_size}), a.array,
      b.array, c.array, across);
  contest.add_peers({&c}, Job{a.peer(), b.peer(), c.peer(), across});
  contest.run();
}

const bool added = add_workload({"matrix_product", enter, cooperative_comparisons()});

}  // namespace
}  // namespace bench::matrix_product

#include <algorithm>

#include "harness/data.hpp"
#include "workloads/sparse_product/job.hpp"

namespace bench::sparse_product {
namespace {

void kernel(ik::View<const int> starts, ik::View<const int> columns, ik::View<const float> values,
            ik::View<const float> x, ik::View<float> y) {
  auto row = ik::index();
  ik::Value<float> sum = 0;
  for (auto k : ik::range(starts[row], starts[row + 1])) sum += values[k] * x[columns[k]];
  y[row] = sum;
}

void enter(Contest& contest) {
  constexpr int shortest = 4, longest = 28, band = 4096;
  const auto rows = static_cast<int>(contest.items() / 16);
  std::vector<int> start(rows + 1);
  for (int row = 0; row < rows; ++row) {
    start[row + 1] = start[row] + Uniform<int>{1, shortest, longest + 1}(row);
  }
  const int entries = start.back();
  // A row's columns ascend: each falls in its own share of the band.
  std::vector<int> column(entries);
#pragma omp parallel for
  for (int row = 0; row < rows; ++row) {
    const int first = std::clamp(row - band / 2, 0, rows - band),
              share = band / (start[row + 1] - start[row]);
    for (int k = start[row]; k < start[row + 1]; ++k) {
      column[k] = first + (k - start[row]) * share + static_cast<int>(random_bits(2, k) % share);
    }
  }

  const Uniform<float> value{3, -1, 1}, random_x{4, -1, 1};
  const Input<int> starts(contest, rows + 1, [&](std::size_t row) { return start[row]; });
  const Input<int> columns(contest, entries, [&](std::size_t k) { return column[k]; });
  const Input<float> values(contest, entries, value), x(contest, rows, random_x);
  Output<float> y(contest, rows, {1e-5}, [&](std::size_t row) {
    double sum = 0;
    for (int k = start[row]; k < start[row + 1]; ++k) sum += double{value(k)} * random_x(column[k]);
    return sum;
  });

  contest.add_isokern({&y}, kernel, rows, starts.array, columns.array, values.array, x.array, y.array);
  contest.add_peers({&y},
                    Job{starts.peer(), columns.peer(), values.peer(), x.peer(), y.peer(), rows, entries});
  contest.run();
}

// The library's row has the peers that share a row among threads, and so add in another order.
const bool added = add_workload(
    {"sparse_product", enter, comparisons_with_every_peer({{"cuda", ik::FloatMode::fused, Rival::library}})});

}  // namespace
}  // namespace bench::sparse_product

#include "harness/data.hpp"
#include "harness/imported.hpp"
#include "workloads/mandelbrot/formula.hpp"
#include "workloads/mandelbrot/job.hpp"
#include "workloads/mandelbrot/kernel.hpp"

namespace bench::mandelbrot {
namespace {

void enter(Contest& contest) {
  const std::size_t side = contest.side();
  const float left = -2, top = -1.25f, pixel = 2.5f / static_cast<float>(side);
  const int limit = 256;
  // At the set's edge the count turns on the last bit, so on which products a compiler fuses.
  Output<int, 2> steps(contest, {side, side}, {.outliers = 0.005}, [&](std::size_t i) {
    const std::size_t row = i / side, column = i % side;
    return plain_steps(left + static_cast<float>(column) * pixel, top + static_cast<float>(row) * pixel,
                       limit);
  });

  contest.add_isokern({&steps}, kernel, {side, side}, steps.array, left, top, pixel, limit);
  const auto across = static_cast<int>(side);
  add_imported<void(int*, int, float, float, float, int)>(contest, {&steps}, "mandelbrot", "kernel<false>",
                                                          one_item_each(side, side), steps.array, across,
                                                          left, top, pixel, limit);
  contest.add_peers({&steps}, Job{steps.peer(), across, left, top, pixel, limit});
  contest.run();
}

const bool added = add_workload({"mandelbrot", enter, usual_comparisons()});

}  // namespace
}  // namespace bench::mandelbrot

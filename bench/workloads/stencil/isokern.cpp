#include "harness/data.hpp"
#include "harness/imported.hpp"
#include "workloads/stencil/job.hpp"
#include "workloads/stencil/kernel.hpp"

namespace bench::stencil {
namespace {

void enter(Contest& contest) {
  const std::size_t side = contest.side();
  const Uniform<float> heat{1, 0, 1};
  const Input<float, 2> in(contest, {side, side}, heat);
  Output<float, 2> out(contest, {side, side}, {1e-6}, [&](std::size_t i) {
    const std::size_t y = i / side, x = i % side;
    if (y == 0 || y == side - 1 || x == 0 || x == side - 1) return unwritten<float>();
    return own_weight * heat(i) +
           neighbour_weight * (heat(i - side) + heat(i + side) + heat(i - 1) + heat(i + 1));
  });

  contest.add_isokern({&out}, kernel, {side, side}, in.array, out.array);
  const auto across = static_cast<int>(side);
  add_imported<void(const float*, float*, int)>(contest, {&out}, "stencil", "kernel<false>",
                                                one_item_each(side, side), in.array, out.array, across);
  contest.add_peers({&out}, Job{in.peer(), out.peer(), across});
  contest.run();
}

const bool added = add_workload({"stencil", enter, usual_comparisons()});

}  // namespace
}  // namespace bench::stencil

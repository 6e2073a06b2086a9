#include <algorithm>

#include "harness/data.hpp"
#include "workloads/stencil_3d/job.hpp"

namespace bench::stencil_3d {
namespace {

void kernel(ik::View<const float, 3> in, ik::View<float, 3> out) {
  auto [z, y, x] = ik::index<3>();
  if (ik::return_if(z == 0 || z == in.extent(0) - 1 || y == 0 || y == in.extent(1) - 1 || x == 0 ||
                    x == in.extent(2) - 1))
    return;
  out(z, y, x) =
      own_weight * in(z, y, x) + neighbour_weight * (in(z - 1, y, x) + in(z + 1, y, x) + in(z, y - 1, x) +
                                                     in(z, y + 1, x) + in(z, y, x - 1) + in(z, y, x + 1));
}

void enter(Contest& contest) {
  const std::size_t side = std::max<std::size_t>(contest.side() / 16, 64), plane = side * side;
  const std::size_t planes = contest.items() / plane;
  const Uniform<float> heat{1, 0, 1};
  const Input<float, 3> in(contest, {planes, side, side}, heat);
  Output<float, 3> out(contest, {planes, side, side}, {1e-6}, [&](std::size_t i) {
    const std::size_t z = i / plane, y = i / side % side, x = i % side;
    if (z == 0 || z == planes - 1 || y == 0 || y == side - 1 || x == 0 || x == side - 1)
      return unwritten<float>();
    return own_weight * heat(i) + neighbour_weight * (heat(i - plane) + heat(i + plane) + heat(i - side) +
                                                      heat(i + side) + heat(i - 1) + heat(i + 1));
  });

  contest.add_isokern({&out}, kernel, in.array.shape(), in.array, out.array);
  contest.add_peers({&out}, Job{in.peer(), out.peer(), static_cast<int>(planes), static_cast<int>(side)});
  contest.run();
}

const bool added = add_workload({"stencil_3d", enter, comparisons_with_every_peer()});

}  // namespace
}  // namespace bench::stencil_3d

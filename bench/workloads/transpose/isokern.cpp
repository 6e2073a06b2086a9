#include "harness/data.hpp"
#include "harness/imported.hpp"
#include "kernels/transpose.hpp"
#include "workloads/transpose/job.hpp"

namespace bench::transpose {
namespace {

namespace example = examples::transpose;
static_assert(tile_size == example::tile_size && group_rows == example::group_rows);

void enter(Contest& contest) {
  const std::size_t side = contest.side(), tiles = side / tile_size;
  const Uniform<float> value{1, -1, 1};
  const Input<float, 2> in(contest, {side, side}, value);
  Output<float, 2> out(contest, {side, side}, {},
                       [&](std::size_t i) { return value(i % side * side + i / side); });

  contest.add_isokern({&out}, example::turn_over, ik::groups({tiles, tiles}, {group_rows, tile_size}),
                      in.array, out.array);
  const auto across = static_cast<int>(side);
  add_imported<void(const float*, float*, int)>(contest, {&out}, "transpose", "kernel",
                                                ik::groups({tiles, tiles}, {group_rows, tile_size}), in.array,
                                                out.array, across);
  contest.add_peers({&out}, Job{in.peer(), out.peer(), across});
  contest.run();
}

const bool added = add_workload({"transpose", enter, cooperative_comparisons()});

}  // namespace
}  // namespace bench::transpose

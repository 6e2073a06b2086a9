#include "harness/data.hpp"
#include "workloads/launch/job.hpp"
#include "workloads/triad/kernel.hpp"

namespace bench::launch {
namespace {

void enter(Contest& contest) {
  const int items = 256;
  const float scale = 0.7f;
  const Uniform<float> random_b{1, -1, 1}, random_c{2, -1, 1};
  const Input<float> b(contest, items, random_b), c(contest, items, random_c);
  Output<float> a(contest, items, {1e-6}, [&](std::size_t i) { return random_b(i) + scale * random_c(i); });

  contest.add_isokern({&a}, triad::kernel, items, a.array, b.array, c.array, scale);
  const triad::Job job{a.peer(), b.peer(), c.peer(), scale, items};
  contest.add_peers({&a}, job);
  contest.add_peers({&a}, Job{job});
  contest.run();
  contest.count_allocations();
}

const bool added = add_workload({"launch",
                                 enter,
                                 {{"cuda", ik::FloatMode::fused, Rival::driver_launch, 1 / 1.25},
                                  {"cpu", ik::FloatMode::fused, Rival::plain_libm},
                                  {"interp", ik::FloatMode::fused, Rival::plain_libm}}});

}  // namespace
}  // namespace bench::launch

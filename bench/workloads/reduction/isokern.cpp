#include "harness/data.hpp"
#include "harness/imported.hpp"
#include "kernels/reduction.hpp"
#include "workloads/reduction/job.hpp"

namespace bench::reduction {
namespace {

namespace example = examples::reduction;
static_assert(group_size == example::group_size && values_per_item == example::values_per_item);

void enter(Contest& contest) {
  constexpr std::size_t per_group = example::values_per_group;
  const auto groups = static_cast<int>(contest.items() / per_group);
  const Uniform<float> value{1, -1, 1};
  const Input<float> values(contest, contest.items(), value);
  Output<float> sums(contest, groups, {1e-4}, [&](std::size_t group) {
    double sum = 0;
    for (std::size_t k = 0; k < per_group; ++k) sum += value(group * per_group + k);
    return sum;
  });

  contest.add_isokern({&sums}, example::sum_groups, ik::groups(groups, group_size), values.array, sums.array);
  add_imported<void(const float*, float*)>(contest, {&sums}, "reduction", "kernel",
                                           ik::groups(groups, group_size), values.array, sums.array);
  contest.add_peers({&sums}, Job{values.peer(), sums.peer(), groups});
  contest.run();
}

const bool added = add_workload({"reduction", enter, cooperative_comparisons()});

}  // namespace
}  // namespace bench::reduction

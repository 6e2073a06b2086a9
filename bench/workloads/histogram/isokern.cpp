#include "harness/data.hpp"
#include "harness/imported.hpp"
#include "kernels/histogram.hpp"
#include "workloads/histogram/job.hpp"

namespace bench::histogram {
namespace {

namespace example = examples::histogram;
static_assert(group_size == example::group_size && bytes_per_item == example::bytes_per_item);

void enter(Contest& contest) {
  const std::size_t length = contest.items() * (contest.at_gpu_size() ? 4 : 1);
  const auto groups = static_cast<int>(length / example::bytes_per_group);
  const Input<std::uint8_t> bytes(contest, length, [](std::size_t i) { return random_bits(1, i); });
  std::array<std::uint32_t, bins> expected{};
  for (const std::uint8_t byte : bytes.array.read()) ++expected[byte];
  Totals<std::uint32_t> totals(contest, bins, {}, [&](std::size_t bin) { return expected[bin]; });

  contest.add_isokern({&totals}, example::count, ik::groups(groups, group_size), bytes.array, totals.array);
  add_imported<void(const std::uint8_t*, std::uint32_t*)>(
      contest, {&totals}, "histogram", "kernel", ik::groups(groups, group_size), bytes.array, totals.array);
  contest.add_peers({&totals}, Job{bytes.peer(), totals.peer(), groups});
  contest.run();
}

const bool added = add_workload({"histogram", enter, cooperative_comparisons()});

}  // namespace
}  // namespace bench::histogram

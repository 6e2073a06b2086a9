#include "harness/data.hpp"
#include "peers/parallel_sort.hpp"
#include "workloads/algorithms/job.hpp"

namespace bench::algorithms {
namespace {

const Uniform<float> value{1, -1, 1};

void enter_sum(Contest& contest) {
  const auto items = static_cast<int>(contest.items());
  const Input<float> x(contest, items, value);
  Output<float> total(contest, 1, {0.5}, [&](std::size_t) {
    double sum = 0;
    for (int i = 0; i < items; ++i) sum += value(i);
    return sum;
  });
  // Like CUB's, this result stays on the device.
  contest.add_isokern_call({&total}, [&] { total.array = ik::sum(x.array, 0); });
  contest.add_peers_for<SumJob>({&total}, x.peer(), total.peer(), items);
  contest.run();
}

void enter_scan(Contest& contest) {
  const auto items = static_cast<int>(contest.items());
  const Input<float> x(contest, items, value);
  std::vector<float> expected(items);
  double sum = 0;
  for (int i = 0; i < items; ++i) expected[i] = static_cast<float>(sum += value(i));
  Output<float> totals(contest, items, {0.5}, [&](std::size_t i) { return expected[i]; });
  contest.add_isokern_call({&totals}, [&] { totals.array = ik::inclusive_scan(x.array); });
  contest.add_peers({&totals}, ScanJob{x.peer(), totals.peer(), items});
  std::optional<Output<float>> copy;
  if (contest.involves(Rival::bandwidth)) {
    copy.emplace(contest, items, Tolerance{}, value);
    contest.add_peers({&*copy}, CopyJob{{x.peer(), copy->peer(), items}});
  }
  contest.run();
}

void enter_sort(Contest& contest) {
  const auto items = static_cast<int>(contest.items());
  // Never the harness's mark of an unwritten element.
  const Input<std::uint32_t> keys(contest, items,
                                  [](std::size_t i) { return random_bits(1, i) % UINT32_MAX; });
  std::vector<std::uint32_t> expected = keys.array.to_vector();
  __gnu_parallel::sort(expected.begin(), expected.end(), __gnu_parallel::balanced_quicksort_tag());
  Output<std::uint32_t> sorted(contest, items, {}, [&](std::size_t i) { return expected[i]; });
  contest.add_isokern_call({&sorted}, [&] { sorted.array = ik::sort(keys.array); });
  contest.add_peers_for<SortJob>({&sorted}, keys.peer(), sorted.peer(), items);
  contest.run();
}

void enter_growth(Contest& contest) {
  const auto on = [](auto distribution, auto algorithm) {
    return [=](std::size_t length) -> std::function<void()> {
      auto made = ik::random_array(length, distribution, {.seed = 1});
      return [=, x = std::make_shared<decltype(made)>(std::move(made))] { algorithm(*x); };
    };
  };
  const ik::Uniform<float> reals{-1, 1};
  contest.measure_growth("sum", on(reals, [](const auto& x) { ik::sum(x, 0); }));
  contest.measure_growth("scan", on(reals, [](const auto& x) { ik::inclusive_scan(x); }));
  contest.measure_growth("sort", on(ik::UniformBits<std::uint32_t>(), [](const auto& x) { ik::sort(x); }));
}

using enum ik::FloatMode;

const bool added =
    add_workload(
        {"sum", enter_sum, {{"cuda", exact, Rival::library, 1.0}, {"cpu", exact, Rival::bandwidth, 0.9}}}) &&
    add_workload({"scan",
                  enter_scan,
                  {{"cuda", exact, Rival::library, 0.95}, {"cpu", exact, Rival::bandwidth, 0.6}}}) &&
    add_workload(
        {"sort", enter_sort, {{"cuda", exact, Rival::library, 0.85}, {"cpu", exact, Rival::library, 3}}}) &&
    add_workload(
        {"growth", enter_growth, {{"cuda", exact, Rival::own_kernel}, {"cpu", exact, Rival::own_kernel}}});

}  // namespace
}  // namespace bench::algorithms

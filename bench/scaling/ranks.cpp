// One job of run.sh. `weak` prints a row of its table, and `mixed` sets unlike ranks against the first alone.
#include <sys/resource.h>

#include "median.hpp"
#include "mpi/asian_call.hpp"
#include "mpi/program.hpp"

namespace {

void meet() { MPI_Barrier(MPI_COMM_WORLD); }

// Until the last rank has finished.
template <class Run>
double seconds_for(int runs, Run run) {
  return median_seconds(runs, [&] { run(), meet(); }, meet);
}

double price_alone(std::int64_t paths) { return ik::mean(ik::map(asian_call, ik::iota(paths))); }
double price_on(const ik::Team& team, std::int64_t paths) {
  return ik::mean(ik::map(asian_call, ik::iota(team, paths)));
}

void require_same_price(const ik::Team& team, std::int64_t paths) {
  const double price = price_on(team, paths);
  team.together([&] {
    if (team.rank() == 0 && price != price_alone(paths)) throw std::runtime_error("the ranks' price differs");
  });
}

// The most that any rank's peak grows by, for an array of 1 GiB.
double shard_mebibytes(const ik::Team& team) {
  const auto peak_after = [&](std::int64_t length) {
    ik::ShardedArray<float> x(team, length);
    x.assign(1.0f);
    if (ik::sum(x) != static_cast<float>(length)) throw std::runtime_error("the sum is wrong");
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return static_cast<double>(usage.ru_maxrss) / 1024;
  };
  const double before = peak_after(1 << 20);
  double growth = peak_after(1 << 28) - before;
  MPI_Allreduce(MPI_IN_PLACE, &growth, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
  return growth;
}

void weak(const ik::Team& team) {
  constexpr std::int64_t paths_each = 1 << 20;
  const auto ranks = static_cast<std::int64_t>(team.size());
  require_same_price(team, paths_each);
  const double together = seconds_for(9, [&] { price_on(team, paths_each * ranks); }),
               apart = seconds_for(9, [&] { price_alone(paths_each); });

  // So little work that only the fixed costs are left.
  ik::ShardedArray<float> x(team, 8192 * ranks, {.halo = 1}), y(team, 8192 * ranks);
  const ik::SplitKernel shift = [](ik::View<const float> from, ik::View<float> to) {
    to[ik::index()] = from[ik::max(ik::index() - 1, 0)];
  };
  const double sum = seconds_for(201, [&] { ik::sum(x); }),
               step = seconds_for(201, [&] { shift.launch_on(team, x.size(), ik::with_halo(x, 1), y); }),
               memory = shard_mebibytes(team);
  if (team.rank() == 0)
    std::printf("%zu %.1f %.1f %.0f %.0f %.1f\n", team.size(), 1e3 * together, 1e3 * apart, 1e6 * sum,
                1e6 * step, memory);
}

void mixed(const ik::Team& ranks) {
  constexpr std::int64_t paths = 1 << 30;
  const ik::Team team = ranks.balanced(paths, price_alone);
  require_same_price(team, paths);
  const double together = seconds_for(5, [&] { price_on(team, paths); }),
               alone = seconds_for(5, [&] { return team.rank() == 0 ? price_alone(paths) : 0; });
  if (team.rank() != 0) return;
  std::printf(
      "%s beside %zu ranks: %.2f%% of the paths, %.1f ms, against %.1f ms alone, and the same price\n",
      team.devices()[0].description().c_str(), team.size() - 1,
      100 * static_cast<double>(team.bounds(paths)[1]) / paths, 1e3 * together, 1e3 * alone);
}

}  // namespace

int main(int argc, char** argv) {
  return run_on_all_ranks(argc, argv, [](const ik::Team& team, const std::vector<std::string>& arguments) {
    const std::string job = arguments.size() == 1 ? arguments[0] : "";
    if (job != "weak" && job != "mixed") throw std::runtime_error("the argument is `weak` or `mixed`");
    (job == "weak" ? weak : mixed)(team);
  });
}

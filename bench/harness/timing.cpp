#include "harness/timing.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <string>
#include <thread>

namespace bench {
namespace {

using Seconds = std::chrono::duration<double>;

double time_batch(const Timed& timed, int launches) {
  const auto start = std::chrono::steady_clock::now();
  for (int i = 0; i < launches; ++i) timed.launch();
  timed.wait();
  return Seconds(std::chrono::steady_clock::now() - start).count();
}

double estimate_launch(const Timed& timed, const Options& options) {
  for (int launches = 1;; launches *= 2) {
    const double taken = time_batch(timed, launches);
    if (taken >= options.batch_seconds() / 4) return taken / launches;
  }
}

// Each benchmark is named for its contender's place in the list.
class Collector : public benchmark::BenchmarkReporter {
 public:
  explicit Collector(std::size_t contenders) : timings(contenders) {}

  bool ReportContext(const Context& /*context*/) override { return true; }
  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      Timing& timing = timings[std::stoul(run.run_name.function_name)];
      if (run.aggregate_name == "median") timing.median = run.GetAdjustedRealTime();
      if (run.aggregate_name == "cv") timing.variation = run.real_accumulated_time;
    }
  }

  std::vector<Timing> timings;
};

// Google Benchmark takes this setting only as a command line.
void enable_interleaving() {
  static std::string program = "isokern_bench", flag = "--benchmark_enable_random_interleaving=true";
  std::array arguments{program.data(), flag.data()};
  int count = arguments.size();
  benchmark::Initialize(&count, arguments.data());
}

}  // namespace

std::vector<Timing> time_interleaved(const std::vector<Timed>& contenders, const Options& options,
                                     bool share_cores) {
  const Seconds pause(share_cores ? options.pause_seconds() : 0);
  std::vector<double> estimates;
  for (const Timed& timed : contenders) {
    std::this_thread::sleep_for(pause);
    estimates.push_back(estimate_launch(timed, options));
  }
  // One that is both slow and far behind would take most of the run, and decide nothing.
  const double straggling = std::max(5 * std::ranges::min(estimates), 2 * options.batch_seconds());

  for (std::size_t i = 0; i < contenders.size(); ++i) {
    const Timed& timed = contenders[i];
    const auto launches = static_cast<int>(std::ceil(options.batch_seconds() / estimates[i]));
    const auto repetition = [&timed, pause, launches](benchmark::State& state) {
      std::this_thread::sleep_for(pause);
      time_batch(timed, (launches + 2) / 4);  // wakes its threads, unless one launch outlasts a batch
      while (state.KeepRunning()) state.SetIterationTime(time_batch(timed, launches) / launches);
    };
    benchmark::RegisterBenchmark(std::to_string(i).c_str(), repetition)
        ->Iterations(1)
        ->Repetitions(estimates[i] > straggling ? 3 : options.repetitions())
        ->UseManualTime()
        ->Unit(benchmark::kSecond);
  }

  enable_interleaving();
  Collector collector(contenders.size());
  benchmark::RunSpecifiedBenchmarks(&collector);
  benchmark::ClearRegisteredBenchmarks();
  return collector.timings;
}

}  // namespace bench

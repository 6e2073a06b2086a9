#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdio>
#include <fstream>

#include "harness/contest.hpp"
#include "startup/startup.hpp"

namespace bench {
namespace {

std::vector<std::string> workload_names() {
  std::vector<std::string> names;
  for (const Workload& workload : workloads()) names.push_back(workload.name);
  names.emplace_back("startup");
  return names;
}

std::string complaint_about_workload(const std::string& start) {
  const auto starts_so = [&](const std::string& name) { return name.starts_with(start); };
  if (std::ranges::any_of(workload_names(), starts_so)) return "";
  return "no workload starts with \"" + start + "\"; there are " + CLI::detail::join(workload_names(), ", ");
}

bool is_chosen(const std::string& name, const Options& options) {
  return options.workloads.empty() || std::ranges::any_of(options.workloads, [&](const std::string& start) {
           return name.starts_with(start);
         });
}

std::vector<ik::Device> chosen_devices(const Options& options) {
  if (options.devices.empty()) return ik::devices();
  return {options.devices.begin(), options.devices.end()};
}

int openmp_threads() {
  int threads = 0;
#pragma omp parallel reduction(+ : threads)
  ++threads;
  return threads;
}

void hold_contests(const Workload& workload, const ik::Device& device, const Options& options,
                   Report& report) {
  const auto hold = [&](const std::vector<Comparison>& comparisons, Contest::Purpose purpose) {
    Contest contest(workload, device, comparisons, purpose, options, report);
    workload.enter(contest);
  };
  const std::vector<Comparison> comparisons = workload.comparisons_on(device);
  bool is_timed = false;
  // OpenCL's peers keep their data apart from the others, so they get a contest of their own.
  for (const bool in_opencl : {false, true}) {
    std::vector<Comparison> rows = comparisons;
    std::erase_if(rows, [&](const Comparison& row) { return (row.rival == Rival::opencl) != in_opencl; });
    if (std::ranges::all_of(rows, [](const Comparison& row) { return row.rival == Rival::none; })) continue;
    hold(rows, Contest::Purpose::timing);
    is_timed = true;
  }
  if (!is_timed || device.is_gpu()) hold(comparisons, Contest::Purpose::hash_only);
}

struct Step {
  std::string workload;
  ik::Device device;
  std::function<void()> measure;
};

std::vector<Step> chosen_steps(const std::vector<ik::Device>& devices, const Options& options,
                               Report& report) {
  std::vector<Step> steps;
  for (const ik::Device& device : devices) {
    for (const Workload& workload : workloads()) {
      if (workload.comparisons_on(device).empty()) continue;
      steps.push_back({workload.name, device, [&] { hold_contests(workload, device, options, report); }});
    }
    if (device.backend() == "opencl") continue;  // its start-up is mostly the driver's
    steps.push_back({"startup", device, [&] { measure_startup(device.name(), options, report); }});
  }
  std::erase_if(steps, [&](const Step& step) { return !is_chosen(step.workload, options); });
  if (steps.empty()) throw std::runtime_error("none of those workloads runs on those devices");
  return steps;
}

// A missed target is for the reader to judge. Only a wrong result fails the run.
bool run(const Options& options) {
  const std::vector<ik::Device> devices = chosen_devices(options);
  Report report;
  const std::vector<Step> steps = chosen_steps(devices, options, report);
  std::ofstream json;
  if (!options.json.empty()) json.open(options.json);
  if (!json) throw std::runtime_error("cannot write " + options.json);

  for (const ik::Device& device : devices) {
    std::printf("%s: %s\n", device.name().c_str(), device.description().c_str());
    report.add_device(device.name(), device.description());
  }
  std::printf("OpenMP: %d threads\n", openmp_threads());
  if (options.quick) std::printf("This is a quick run: it checks results, but its times mean little.\n");
  std::printf("\n");

  bool sound = true;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const auto& [workload, device, measure] = steps[i];
    std::printf("[%zu/%zu] %s on %s\n", i + 1, steps.size(), workload.c_str(), device.name().c_str());
    std::fflush(stdout);
    try {
      measure();
    } catch (const std::exception& error) {
      std::fprintf(stderr, "%s on %s: %s\n", workload.c_str(), device.name().c_str(), error.what());
      report.add({.workload = workload, .device = device.name(), .isokern = "failed", .met = false});
      sound = false;
    }
    ik::trim_memory();
  }

  report.print();
  if (json.is_open() && !(json << report.json(options.quick) << std::flush)) {
    throw std::runtime_error("cannot write " + options.json);
  }
  if (!report.hashes_agree()) std::fprintf(stderr, "The devices did not give the same bits.\n");
  return sound && report.hashes_agree();
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) try {
  bench::Options options;
  CLI::App app("Times Isokern beside its peers, after checking every result.");
  app.add_option("-d,--device", options.devices, "Only these devices, such as cuda,cpu")->delimiter(',');
  app.add_option("-w,--workload", options.workloads,
                 "Only workloads whose names start so, such as triad,startup")
      ->delimiter(',')
      ->check(bench::complaint_about_workload);
  app.add_option("--json", options.json, "Write the results to this file too");
  app.add_flag("--quick", options.quick, "Tiny problems, to see that everything runs");
  CLI11_PARSE(app, argc, argv);
  return bench::run(options) ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "isokern_bench: %s\n", error.what());
  return 1;
}

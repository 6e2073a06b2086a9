#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdio>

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
  const std::vector<Comparison> comparisons = workload.comparisons_on(device);
  if (comparisons.empty()) return;
  if (std::ranges::any_of(comparisons, [](const Comparison& row) { return row.rival != Rival::none; })) {
    Contest timing(workload, device, Contest::Purpose::timing, options, report);
    workload.enter(timing);
    if (!device.is_gpu()) return;
  }
  Contest hashing(workload, device, Contest::Purpose::hash_only, options, report);
  workload.enter(hashing);
}

// A missed target is for the reader to judge. Only a wrong result fails the run.
bool run(const Options& options) {
  const std::vector<ik::Device> devices = chosen_devices(options);
  for (const ik::Device& device : devices)
    std::printf("%s: %s\n", device.name().c_str(), device.description().c_str());
  std::printf("OpenMP: %d threads\n", openmp_threads());
  if (options.quick) std::printf("This is a quick run: it checks results, but its times mean little.\n");
  std::printf("\n");

  Report report;
  bool sound = true;
  for (const ik::Device& device : devices) {
    const auto attempt = [&](const std::string& name, const auto& measure) {
      try {
        if (is_chosen(name, options)) measure();
      } catch (const std::exception& error) {
        std::fprintf(stderr, "%s on %s: %s\n", name.c_str(), device.name().c_str(), error.what());
        report.add({.workload = name, .device = device.name(), .isokern = "failed", .met = false});
        sound = false;
      }
    };
    for (const Workload& workload : workloads()) {
      attempt(workload.name, [&] { hold_contests(workload, device, options, report); });
    }
    report.close_mean(device.name());
    ik::trim_memory();
    if (device.backend() == "opencl") continue;  // its start-up is mostly the driver's
    attempt("startup", [&] { measure_startup(device.name(), options, report); });
  }

  report.print();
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
  app.add_flag("--quick", options.quick, "Tiny problems, to see that everything runs");
  CLI11_PARSE(app, argc, argv);
  return bench::run(options) ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "isokern_bench: %s\n", error.what());
  return 1;
}

#include "startup/startup.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <stdexcept>
#include <vector>

namespace bench {
namespace {

namespace fs = std::filesystem;

class TemporaryFolder {
 public:
  TemporaryFolder() {
    if (mkdtemp(path_.data()) == nullptr) throw std::runtime_error("cannot create " + path_);
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }

  const std::string& path() const { return path_; }

 private:
  std::string path_ = fs::temp_directory_path() / "isokern-bench-XXXXXX";
};

std::string for_shell(const std::string& word) {
  std::string text = "'";
  for (const char c : word) text += c == '\'' ? "'\\''" : std::string(1, c);
  return text + "'";
}

// What child.cpp prints.
struct Sample {
  double first_seconds = 0, second_seconds = 0, array_bytes = 0, extra_bytes = 0;
};

Sample run_child(const std::string& device, const TemporaryFolder& cache) {
  const fs::path program = fs::read_symlink("/proc/self/exe").replace_filename("isokern_bench_startup");
  // `cuda` uses its driver's cache, and for the rest that is off, so that a hit is Isokern's. `exit` makes
  // the shell fork, without which the child would inherit this process's peak memory.
  const std::string driver_cache =
      device.starts_with("cuda") ? "CUDA_CACHE_PATH=" + for_shell(cache.path()) : "CUDA_CACHE_DISABLE=1";
  const std::string command = driver_cache + " ISOKERN_CACHE_DIR=" + for_shell(cache.path()) + " " +
                              for_shell(program) + " " + for_shell(device) + "; exit";
  std::FILE* child = popen(command.c_str(), "r");
  if (child == nullptr) throw std::runtime_error("cannot start " + program.string());
  Sample sample;
  const int fields = std::fscanf(child, "%lf %lf %lf %lf", &sample.first_seconds, &sample.second_seconds,
                                 &sample.array_bytes, &sample.extra_bytes);
  if (pclose(child) != 0 || fields != 4) throw std::runtime_error(program.string() + " failed");
  return sample;
}

Row median_time(const std::string& what, const std::string& device, std::vector<Sample> samples,
                int target_ms) {
  std::ranges::sort(samples, {}, &Sample::first_seconds);
  const Sample& median = samples[samples.size() / 2];
  return {.workload = what,
          .device = device,
          .isokern = as_time(median.first_seconds),
          .peer = "(a second launch: " + as_time(median.second_seconds) + ")",
          .target = "≤ " + std::to_string(target_ms) + " ms",
          .met = median.first_seconds * 1e3 <= target_ms};
}

Row greatest_memory(const std::string& device, const std::vector<Sample>& samples) {
  const Sample worst = std::ranges::max(samples, {}, &Sample::extra_bytes);
  const double allowed = 0.1 * worst.array_bytes + 32e6;
  const auto as_size = [](double bytes) { return as_number(bytes / 1e6, 1) + " MB"; };
  return {.workload = "memory beyond " + as_size(worst.array_bytes) + " of arrays",
          .device = device,
          .isokern = as_size(worst.extra_bytes),
          .target = "≤ " + as_size(allowed),
          .met = worst.extra_bytes <= allowed};
}

}  // namespace

void measure_startup(const std::string& device, const Options& options, Report& report) {
  std::vector<Sample> cold, cached;
  for (int i = 0; i < options.processes(); ++i) {
    const TemporaryFolder cache;
    cold.push_back(run_child(device, cache));
    cached.push_back(run_child(device, cache));
  }
  report.add(median_time("first launch, cold", device, cold, 200));
  report.add(median_time("first launch, cached", device, cached, 10));
  report.add(greatest_memory(device, cold));
}

}  // namespace bench

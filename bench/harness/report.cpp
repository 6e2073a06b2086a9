#include "harness/report.hpp"

#include <algorithm>
#include <cinttypes>
#include <cmath>
#include <cstdio>
#include <iomanip>
#include <sstream>
#include <utility>

namespace bench {

std::string as_number(double value, int decimals) {
  std::ostringstream text;
  text << std::fixed << std::setprecision(decimals) << value;
  return text.str();
}

std::string as_time(double seconds) {
  const bool brief = seconds < 1e-3;
  const double value = seconds * (brief ? 1e6 : 1e3);
  return as_number(value, value < 10 ? 3 : value < 100 ? 2 : 1) + (brief ? " us" : " ms");
}

void Report::add_to_mean(double ratio, double target) {
  mean_ratios_.push_back(ratio);
  mean_target_ = target;
}

void Report::close_mean(const std::string& device) {
  const std::vector<double> ratios = std::exchange(mean_ratios_, {});
  if (ratios.size() < 2) return;
  double mean = 1;
  for (const double ratio : ratios) mean *= std::pow(ratio, 1 / static_cast<double>(ratios.size()));
  add({.workload = "geometric mean of " + std::to_string(ratios.size()) + " cooperative workloads",
       .device = device,
       .isokern = "",
       .ratio = as_number(mean, 3),
       .target = "≥ " + as_number(mean_target_, 2),
       .met = mean >= mean_target_});
}

bool Report::hashes_agree() const {
  return std::ranges::all_of(hashes_, [](const auto& workload) { return workload.second.size() == 1; });
}

void Report::print() const {
  if (!hashes_.empty()) std::printf("\n| Workload | Isokern's hash | Devices |\n|---|---|---|\n");
  for (const auto& [workload, hashes] : hashes_) {
    for (const auto& [hash, devices] : hashes) {
      std::printf("| %s | %016" PRIx64 " |%s |\n", workload.c_str(), hash, devices.c_str());
    }
  }

  std::printf("\nThe ratio is the peer's time over Isokern's, so above 1 Isokern is the faster.\n\n");
  std::printf("| Workload | Device | Isokern | Fastest peer | Ratio | Target | Met |\n");
  std::printf("|---|---|--:|---|--:|--:|---|\n");
  for (const Row& row : rows_) {
    const char* met = "";
    if (row.met) met = *row.met ? "yes" : "NO";
    std::printf("| %s | %s | %s | %s | %s | %s | %s |\n", row.workload.c_str(), row.device.c_str(),
                row.isokern.c_str(), row.peer.c_str(), row.ratio.c_str(), row.target.c_str(), met);
  }
}

}  // namespace bench

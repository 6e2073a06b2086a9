#include "harness/report.hpp"

#include <algorithm>
#include <cinttypes>
#include <cstdio>
#include <iomanip>
#include <sstream>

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

static void print_standing(const Standing& standing) {
  const bool is_interp = standing.device == "interp";
  const auto shown = [&](double ratio) { return is_interp ? 1 / ratio : ratio; };
  std::printf("\n%s, %s, over %zu kernel workloads: geometric mean %.2f, worst %.2f (%s)\n",
              standing.device.c_str(), is_interp ? "its time over cpu's" : "ratio to the fastest peer",
              standing.scores.size(), shown(standing.geometric_mean()), shown(standing.worst().ratio()),
              standing.worst().workload.c_str());
}

bool Report::hashes_agree() const {
  return std::ranges::all_of(hashes_, [](const auto& workload) { return workload.second.size() == 1; });
}

void Report::print() const {
  if (!hashes_.empty()) std::printf("\n| Workload | Isokern's hash | Devices |\n|---|---|---|\n");
  for (const auto& [workload, hashes] : hashes_) {
    for (const auto& [hash, devices] : hashes) {
      std::printf("| %s | %016" PRIx64 " |", workload.c_str(), hash);
      for (const std::string& device : devices) std::printf(" %s", device.c_str());
      std::printf(" |\n");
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

  for (const Standing& standing : standings.all()) print_standing(standing);
}

}  // namespace bench

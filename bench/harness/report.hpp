#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace bench {

std::string as_number(double value, int decimals);
std::string as_time(double seconds);

struct Row {
  std::string workload, device, isokern;
  std::string peer{}, ratio{}, target{};
  std::optional<bool> met = std::nullopt;
};

// The Markdown that a run ends with.
class Report {
 public:
  void add(const Row& row) { rows_.push_back(row); }
  void add_hash(const std::string& workload, const std::string& device, std::uint64_t hash) {
    hashes_[workload][hash] += " " + device;
  }
  void add_to_mean(double ratio, double target);
  // Adds a row for the geometric mean of the ratios since the last call, if there are several.
  void close_mean(const std::string& device);

  bool hashes_agree() const;
  void print() const;

 private:
  std::vector<Row> rows_;
  std::vector<double> mean_ratios_;
  double mean_target_ = 0;
  std::map<std::string, std::map<std::uint64_t, std::string>> hashes_;  // the devices that gave each
};

}  // namespace bench

#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "harness/standings.hpp"

namespace bench {

std::string as_number(double value, int decimals);
std::string as_time(double seconds);

struct Row {
  std::string workload, device, isokern;
  std::string peer{}, ratio{}, target{};
  std::optional<bool> met = std::nullopt;
};

// What a run ends with.
class Report {
 public:
  void add(const Row& row) { rows_.push_back(row); }
  void add_hash(const std::string& workload, const std::string& device, std::uint64_t hash) {
    hashes_[workload][hash].insert(device);
  }
  void add_device(const std::string& name, const std::string& description) { devices_[name] = description; }

  bool hashes_agree() const;
  void print() const;  // as Markdown
  std::string json(bool quick) const;

  Standings standings;

 private:
  std::vector<Row> rows_;
  std::map<std::string, std::string> devices_;
  std::map<std::string, std::map<std::uint64_t, std::set<std::string>>>
      hashes_;  // the devices that gave each
};

}  // namespace bench

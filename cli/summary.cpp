// One table of what an ISOKERN_TRACE file holds.
#include <fstream>
#include <iomanip>
#include <iostream>
#include <map>
#include <nlohmann/json.hpp>

#include "commands.hpp"
#include "system.hpp"

namespace isokern::cli {
namespace {

struct Total {
  std::uint64_t count = 0, bytes = 0;
  double microseconds = 0;
};
// By kind, device, and the kernel or a copy's reason.
using Totals = std::map<std::array<std::string, 3>, Total>;

void add_event(Totals& totals, const nlohmann::json& event) {
  const nlohmann::json& details = event.at("args");
  const bool is_copy = event.at("cat") == "copy";
  Total& total =
      totals[{event.at(is_copy ? "name" : "cat").get<std::string>(), details.at("device").get<std::string>(),
              (is_copy ? details.at("reason") : event.at("name")).get<std::string>()}];
  ++total.count;
  total.bytes += details.value("bytes", std::uint64_t{0});
  total.microseconds += event.at("dur").get<double>();
}

Totals read_totals(const std::string& path) {
  std::ifstream file(path_of(path), std::ios::binary);
  std::string line;
  if (!std::getline(file, line))
    throw std::runtime_error(file.eof() ? path + " is empty" : "cannot read " + path);
  // The parser skips a BOM, and a carriage return is a space to it.
  if (!nlohmann::json::parse(line + "]", nullptr, false).is_array())
    throw std::runtime_error(path + ":1: this is not a file that ISOKERN_TRACE wrote");
  Totals totals;
  for (std::uint64_t number = 2; std::getline(file, line); ++number) {
    line.erase(line.find_last_not_of(", \r") + 1);
    if (line.empty()) continue;
    try {
      add_event(totals, nlohmann::json::parse(line));
    } catch (const nlohmann::json::exception&) {
      // The program may still be writing its last line.
      if (!file.eof())
        throw std::runtime_error(path + ':' + std::to_string(number) + ": this is not an event of Isokern's");
    }
  }
  return totals;
}

}  // namespace

void summarise_trace(const std::string& path) {
  const Totals totals = read_totals(path);
  std::vector<std::pair<Totals::key_type, Total>> rows(totals.begin(), totals.end());
  std::ranges::sort(rows, {}, [](const auto& row) { return std::pair(-row.second.microseconds, row.first); });
  const auto print = [](const auto& time, const auto& count, const auto& bytes,
                        const Totals::key_type& what) {
    std::cout << std::right << std::setw(11) << time << std::setw(9) << count << std::setw(14) << bytes
              << "  " << std::left << std::setw(10) << what[0] << std::setw(10) << what[1] << what[2] << '\n';
  };
  std::cout << std::fixed << std::setprecision(3);
  print("ms", "count", "bytes", {"event", "device", "kernel or reason"});
  for (const auto& [what, total] : rows)
    print(total.microseconds / 1000, total.count, total.bytes != 0 ? std::to_string(total.bytes) : "", what);
}

}  // namespace isokern::cli

// The report as JSON, from which chart.py draws.
#include <nlohmann/json.hpp>

#include "harness/report.hpp"

namespace bench {

std::string Report::json(bool quick) const {
  using Json = nlohmann::ordered_json;
  Json kernels = Json::object(), rows = Json::array();
  for (const Standing& standing : standings.all()) {
    Json& of_device = kernels[standing.device];
    of_device = {{"geometric_mean", standing.geometric_mean()}, {"worst", standing.worst().ratio()}};
    for (const Score& score : standing.scores) {
      of_device["workloads"][score.workload] = {{"seconds", score.seconds},
                                                {"peer", score.peer},
                                                {"peer_seconds", score.peer_seconds},
                                                {"ratio", score.ratio()}};
    }
  }
  for (const Row& row : rows_) {
    rows.push_back({{"workload", row.workload},
                    {"device", row.device},
                    {"isokern", row.isokern},
                    {"peer", row.peer},
                    {"ratio", row.ratio},
                    {"target", row.target},
                    {"met", row.met ? Json(*row.met) : Json()}});
  }
  return Json{{"quick", quick},
              {"same_bits", hashes_agree()},
              {"devices", devices_},
              {"kernels", kernels},
              {"rows", rows}}
             .dump(2) +
         "\n";
}

}  // namespace bench

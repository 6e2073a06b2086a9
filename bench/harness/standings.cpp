#include "harness/standings.hpp"

#include <algorithm>
#include <cmath>

namespace bench {

double Standing::geometric_mean() const {
  double logarithms = 0;
  for (const Score& score : scores) logarithms += std::log(score.ratio());
  return std::exp(logarithms / static_cast<double>(scores.size()));
}

const Score& Standing::worst() const { return *std::ranges::min_element(scores, {}, &Score::ratio); }

void Standings::add(const std::string& device, const Score& score) {
  if (standings_.empty() || standings_.back().device != device) standings_.push_back({device});
  std::vector<Score>& scores = standings_.back().scores;
  if (scores.empty() || scores.back().workload != score.workload) return scores.push_back(score);
  if (score.ratio() < scores.back().ratio()) scores.back() = score;
}

void Standings::add_interpreted(const std::string& workload, double seconds) {
  interpreted_.push_back({workload, "Isokern on cpu", seconds, 0});
}

std::vector<Standing> Standings::all() const {
  const auto cpu = std::ranges::find(standings_, "cpu", &Standing::device);
  if (cpu == standings_.end()) return standings_;
  Standings all = *this;
  for (Score score : interpreted_) {
    const auto compiled = std::ranges::find(cpu->scores, score.workload, &Score::workload);
    if (compiled == cpu->scores.end()) continue;
    score.peer_seconds = compiled->seconds;
    all.add("interp", score);
  }
  return all.standings_;
}

}  // namespace bench

// How each device does over all the kernel workloads.
#pragma once

#include <string>
#include <vector>

namespace bench {

struct Score {
  std::string workload, peer;
  double seconds, peer_seconds;

  double ratio() const { return peer_seconds / seconds; }
};

struct Standing {
  std::string device;
  std::vector<Score> scores{};

  double geometric_mean() const;
  const Score& worst() const;
};

class Standings {
 public:
  // Of several scores for one workload on one device, the worst counts.
  void add(const std::string& device, const Score& score);
  // `interp` has no peer of its own kind, so it is set against `cpu`.
  void add_interpreted(const std::string& workload, double seconds);
  std::vector<Standing> all() const;

 private:
  std::vector<Standing> standings_;
  std::vector<Score> interpreted_;
};

}  // namespace bench

#pragma once

#include <isokern/isokern.hpp>
#include <optional>
#include <string>
#include <vector>

#include "peers/peer.hpp"

namespace bench {

namespace ik = isokern;

class Contest;

// One row of the table: Isokern on this back end and in this mode, against the fastest of these peers.
struct Comparison {
  std::string backend;
  ik::FloatMode mode;
  Rival rival;
  std::optional<double> target = std::nullopt;  // the least ratio of the peer's time to Isokern's

  // Whether it counts in the device's standing: a kernel against the same one in another language.
  bool is_between_kernels() const {
    return mode == ik::FloatMode::fused &&
           (rival == Rival::nvcc || rival == Rival::vectorised || rival == Rival::opencl);
  }
};

struct Workload {
  std::string name;
  void (*enter)(Contest&);  // makes the data, adds the contenders, and runs the contest
  std::vector<Comparison> comparisons;

  std::vector<Comparison> comparisons_on(const ik::Device& device) const {
    std::vector<Comparison> rows = comparisons;
    std::erase_if(rows, [&](const Comparison& row) { return row.backend != device.backend(); });
    return rows;
  }
};

inline std::vector<Workload>& workloads() {
  static std::vector<Workload> all;
  return all;
}

// const bool added = add_workload(...); at namespace scope.
inline bool add_workload(Workload workload) {
  workloads().push_back(std::move(workload));
  return true;
}

// The peers contract a * b + c, so Isokern does too.
inline std::vector<Comparison> usual_comparisons() {
  return {{"cuda", ik::FloatMode::fused, Rival::nvcc, 0.95},
          {"cpu", ik::FloatMode::fused, Rival::vectorised, 0.9},
          {"interp", ik::FloatMode::fused, Rival::plain_libm}};
}

inline std::vector<Comparison> comparisons_with_every_peer(const std::vector<Comparison>& more = {}) {
  std::vector<Comparison> rows = usual_comparisons();
  for (const char* backend : {"cpu", "opencl"})
    rows.push_back({backend, ik::FloatMode::fused, Rival::opencl, 0.9});
  rows.insert(rows.end(), more.begin(), more.end());
  return rows;
}

inline std::vector<Comparison> cooperative_comparisons() {
  return {{"cuda", ik::FloatMode::fused, Rival::nvcc, 0.95},
          {"opencl", ik::FloatMode::fused, Rival::opencl, 0.9},
          {"cpu", ik::FloatMode::fused, Rival::opencl, 1.0},
          {"interp", ik::FloatMode::fused, Rival::opencl}};
}

}  // namespace bench

#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace bench {

struct Options {
  std::vector<std::string> devices;    // empty for all
  std::vector<std::string> workloads;  // the starts of names; empty for all
  std::string json;                    // a file; empty for none
  bool quick = false;

  // A problem has side * side items.
  std::size_t side(bool on_gpu) const { return quick ? 256 : on_gpu ? 8192 : 4096; }
  int repetitions() const { return quick ? 3 : 9; }
  double batch_seconds() const { return quick ? 0.0005 : 0.02; }
  // Long enough for OpenMP's threads, and Isokern's, to stop spinning.
  double pause_seconds() const { return quick ? 0 : 0.025; }
  int processes() const { return quick ? 1 : 3; }
};

}  // namespace bench

#pragma once

#include <mutex>
#include <optional>
#include <vector>

#include "isokern/c/scaling.h"

namespace isokern::runtime {

// Deals a grid's rows to devices as they ask. Each gets half of what its speed entitles it to of the rest, so
// the pieces shrink and all finish together, even if a speed was misjudged. Any thread may ask.
class PieceDealer {
 public:
  // Pieces are multiples of `group`, and `host_rows` keep all the host's threads busy. The speeds are in rows
  // a second, and 0 where they are unknown.
  PieceDealer(std::uint64_t rows, std::uint64_t group, double host_rows, std::vector<double> speeds)
      : rows_(rows), group_(group), host_rows_(host_rows), speeds_(std::move(speeds)) {}

  // None once all have been dealt.
  std::optional<ik_range> next(std::size_t device, std::uint64_t most_rows, bool is_host);
  void note_speed(std::size_t device, double speed);
  void stop();

  // For when no thread is asking.
  const std::vector<double>& speeds() const { return speeds_; }

 private:
  double fair_rows(std::size_t device, bool is_host) const;

  std::mutex mutex_;
  std::uint64_t rows_, group_, dealt_ = 0;
  double host_rows_;
  std::vector<double> speeds_;
};

}  // namespace isokern::runtime

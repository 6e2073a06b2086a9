#include "runtime/piece_dealer.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace isokern::runtime {

double PieceDealer::fair_rows(std::size_t device, bool is_host) const {
  // A shorter piece would time only the cost of starting one, and a longer one on the host would keep the
  // threads from a GPU's copies.
  constexpr double shortest_seconds = 0.5e-3, longest_host_seconds = 2e-3;
  const auto all = static_cast<double>(rows_), left = static_cast<double>(rows_ - dealt_);
  const double speed = speeds_[device], total = std::accumulate(speeds_.begin(), speeds_.end(), 0.0);
  // A trial is short enough for a device that turns out to be very slow.
  const bool is_trial = std::ranges::count(speeds_, 0.0) != 0;
  double rows = is_trial ? all / 64 / static_cast<double>(speeds_.size())
                         : speed / total * std::max(left / 2, all / 32);
  if (is_host) rows = std::min(rows, std::max(speed * longest_host_seconds, host_rows_));
  return std::min(std::max(rows, speed * shortest_seconds), all);
}

std::optional<ik_range> PieceDealer::next(std::size_t device, std::uint64_t most_rows, bool is_host) {
  const std::lock_guard lock(mutex_);
  const std::uint64_t left = rows_ - dealt_;
  if (left == 0) return std::nullopt;
  std::uint64_t wanted = std::min(
      speeds_.size() == 1 ? left : static_cast<std::uint64_t>(fair_rows(device, is_host)), most_rows);
  if (wanted < left) {
    // Round numbers keep the pieces aligned, and so let them share one compiled variant.
    const std::uint64_t groups = std::max<std::uint64_t>(wanted / group_, 1),
                        unit = std::clamp<std::uint64_t>(std::bit_floor(groups) / 16, 1, 1024);
    wanted = groups / unit * unit * group_;
  }
  const std::uint64_t first = dealt_;
  dealt_ += std::min(wanted, left);
  return ik_range{first, dealt_};
}

void PieceDealer::note_speed(std::size_t device, double speed) {
  const std::lock_guard lock(mutex_);
  speeds_[device] = speed;
}

void PieceDealer::stop() {
  const std::lock_guard lock(mutex_);
  dealt_ = rows_;
}

}  // namespace isokern::runtime

#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <chrono>
#include <memory>
#include <optional>
#include <vector>

#include "isokern/queue.hpp"
#include "isokern/scaling/network.hpp"
#include "isokern/shape.hpp"

namespace isokern {

// The devices that share sharded arrays: some of this process, or with isokern/mpi.hpp one of each rank.
// Each member has a weight, which is its share of the rows. Use a team from one thread at a time.
class Team {
 public:
  explicit Team(const std::vector<Device>& devices, const ik_position& position = detail::here())
      : Team(devices, 0, devices.size(), nullptr) {
    if (devices.empty()) detail::reject(position, "a team needs at least one device");
  }
  // For isokern/mpi.hpp.
  Team(std::vector<Device> devices, std::size_t rank, std::size_t size,
       std::shared_ptr<detail::Network> network)
      : devices_(std::move(devices)), rank_(rank), weights_(size, 1), network_(std::move(network)) {}

  std::size_t size() const { return weights_.size(); }
  // This process's members are numbered from rank(), and have these devices.
  std::size_t rank() const { return rank_; }
  const std::vector<Device>& devices() const { return devices_; }
  const std::vector<double>& weights() const { return weights_; }

  // The same members, with a weight for each.
  Team weighted(std::vector<double> weights, const ik_position& position = detail::here()) const {
    std::string doing = "setting the weights";
    for (const double weight : weights) doing += " " + std::to_string(weight);
    agree(doing, position, [&] {
      const auto is_valid = [](double weight) { return weight >= 0 && weight <= 1e100; };
      if (weights.size() != size() || !std::ranges::all_of(weights, is_valid) ||
          *std::ranges::max_element(weights) == 0) {
        detail::reject(position, "the team needs " + std::to_string(size()) +
                                     " weights from 0 to 1e100, of which one is not 0");
      }
    });
    // The text has only some of their digits.
    if (network_) network_->broadcast(0, weights.data(), weights.size() * sizeof(double));
    Team changed = *this;
    changed.weights_ = std::move(weights);
    return changed;
  }

  // The same members, weighted by their speeds. sample(n) does n rows of typical work on the default device,
  // with ordinary arrays. A GPU shows its speed only on many rows, so n grows for each device, up to
  // `most_rows`, until a run takes some milliseconds.
  template <class Sample>
  Team balanced(detail::Extent most_rows, Sample sample) const {
    const ik_position& position = most_rows.position;
    std::vector<std::size_t> rows(devices_.size(), std::clamp<std::size_t>(most_rows.size, 1, 256));
    const auto time = [&](std::size_t i) {
      devices_[i].synchronize();
      const auto start = std::chrono::steady_clock::now();
      sample(rows[i]);
      devices_[i].synchronize();
      return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() + 1e-9;
    };
    constexpr double enough_seconds = 0.02;
    for_each_device("sizing a sample", position, [&](std::size_t i) {
      // One long run may only have compiled something.
      for (int long_runs = 0; rows[i] < most_rows.size && long_runs < 2;) {
        long_runs = time(i) < enough_seconds ? 0 : long_runs + 1;
        if (long_runs == 0) rows[i] += (std::min)(rows[i], most_rows.size - rows[i]);
      }
    });
    // The ranks start together, since they may slow each other.
    std::vector<double> speeds(devices_.size());
    for_each_device("measuring speeds", position, [&](std::size_t i) {
      std::array times{time(i), time(i), time(i)};
      std::ranges::sort(times);
      speeds[i] = static_cast<double>(rows[i]) / times[1];
    });
    if (network_) {
      const auto own = std::bit_cast<std::uint64_t>(speeds[0]);
      speeds.clear();
      for (const std::string& text : network_->all_texts(std::to_string(own)))
        speeds.push_back(std::bit_cast<double>(static_cast<std::uint64_t>(std::stoull(text))));
    }
    return weighted(std::move(speeds), position);
  }

  // Runs this rank's own code. If that throws on any rank, this throws on all.
  template <class Work>
  void together(Work&& work, const ik_position& position = detail::here()) const {
    agree("in Team::together", position, work);
  }

  // Member i has the rows from element i to element i + 1. All but the last are multiples of `multiple`.
  std::vector<std::size_t> bounds(std::size_t rows, std::size_t multiple = 1) const {
    // Shards of whole tiles let a reduction send less, where they are still within 1% of their shares.
    const std::size_t unit =
        multiple * std::bit_floor(std::clamp<std::size_t>(rows / multiple / size() / 128, 1, 8192));
    const std::size_t units = rows / unit + (rows % unit != 0 ? 1 : 0);
    double total = 0, before = 0;
    for (const double weight : weights_) total += weight;
    std::vector<std::size_t> all{0};
    for (const double weight : weights_) {
      before += weight;
      const auto taken = static_cast<std::size_t>(before * static_cast<double>(units) / total);
      all.push_back(before == total ? rows : (std::min)(taken * unit, rows));
    }
    return all;
  }

  // Whether they have the same members. Their weights may differ.
  bool has_members_of(const Team& other) const {
    return devices_ == other.devices_ && network_ == other.network_;
  }

  // What follows is for Isokern's own headers.
  detail::Network* network() const { return network_.get(); }

  template <class Work>
  void agree(const std::string& doing, const ik_position& position, Work&& work) const {
    if (network_) return network_->together(doing, position, work);
    work();
  }

  // Calls work(i) with devices()[i] as the default. GPUs come first, since they work on while the CPU does.
  template <class Work>
  void for_each_device(const std::string& doing, const ik_position& position, Work&& work) const {
    agree(doing, position, [&] { for_each_device(work); });
  }
  template <class Work>
  void for_each_device(Work&& work) const {
    for (const bool on_host : {false, true}) {
      for (std::size_t i = 0; i < devices_.size(); ++i) {
        if ((devices_[i].memory_bytes() == 0) != on_host) continue;
        const DeviceScope scope(devices_[i]);
        work(i);
      }
    }
  }

 private:
  std::vector<Device> devices_;
  std::size_t rank_;
  std::vector<double> weights_;
  std::shared_ptr<detail::Network> network_;
};

}  // namespace isokern

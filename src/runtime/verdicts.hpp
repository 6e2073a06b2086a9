#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <span>
#include <vector>

struct ik_kernel;

namespace isokern::runtime {

// Remembers which kernel was chosen for the last few keys. Finding one takes no lock and allocates nothing.
class Verdicts {
 public:
  explicit Verdicts(std::size_t key_words) : key_words_(key_words), keys_(entries_.size() * key_words) {}

  // Null if it is not there.
  ik_kernel* find(std::span<const std::uint64_t> key) const;
  // For one thread at a time.
  void add(std::span<const std::uint64_t> key, ik_kernel* kernel);

 private:
  struct Entry {
    std::atomic<std::uint64_t> version{0};  // odd while it is written
    std::atomic<ik_kernel*> kernel{nullptr};
  };

  // Enough for the steps of an algorithm that launches one kernel with several sizes in turn.
  std::array<Entry, 32> entries_;
  std::size_t key_words_;
  std::vector<std::atomic<std::uint64_t>> keys_;
  std::atomic<std::size_t> added_{0};
};

}  // namespace isokern::runtime

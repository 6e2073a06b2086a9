#include "runtime/verdicts.hpp"

#include <algorithm>

namespace isokern::runtime {

ik_kernel* Verdicts::find(std::span<const std::uint64_t> key) const {
  const std::size_t added = added_;
  for (std::size_t age = 1; age <= std::min(added, entries_.size()); ++age) {
    const std::size_t place = (added - age) % entries_.size();
    const Entry& entry = entries_[place];
    const std::uint64_t version = entry.version;
    if (!std::ranges::equal(key, std::span(keys_).subspan(place * key_words_, key_words_),
                            [](std::uint64_t word, const auto& kept) { return word == kept; }))
      continue;
    ik_kernel* const kernel = entry.kernel;
    if (version % 2 == 0 && version == entry.version) return kernel;
  }
  return nullptr;
}

void Verdicts::add(std::span<const std::uint64_t> key, ik_kernel* kernel) {
  const std::size_t place = added_ % entries_.size();
  Entry& entry = entries_[place];
  ++entry.version;
  for (std::size_t i = 0; i < key_words_; ++i)
    keys_[place * key_words_ + i].store(key[i], std::memory_order_release);
  entry.kernel = kernel;
  ++entry.version;
  ++added_;
}

}  // namespace isokern::runtime

// Empties a table and inserts distinct keys until it is half full, by linear probing. A key's value is its
// place.
#pragma once

#include <cstdint>

namespace bench::hash_table {

// A key's first slot is the top `bits` of its product with this.
constexpr std::uint32_t multiplier = 0x9e3779b1;

// The key is the low half, and the value the high one, so that one swap writes both. A free slot is 0.
using Slot = std::uint64_t;

struct Job {
  const std::uint32_t* keys;
  Slot* slots;
  int count, bits;
};

}  // namespace bench::hash_table

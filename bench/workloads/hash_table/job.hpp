// Empties a table and inserts distinct keys until it is half full, by linear probing. A key's value is its
// place.
#pragma once

#include <cstdint>

namespace bench::hash_table {

// A key's first slot is the top `bits` of its product with this.
constexpr std::uint32_t multiplier = 0x9e3779b1;

struct alignas(8) Slot {
  std::uint32_t key, value;  // the key is 0 in a free one
};

struct Job {
  const std::uint32_t* keys;
  Slot* slots;
  int count, bits;
};

}  // namespace bench::hash_table

#include "peers/variant.h"

export void IN_VARIANT(insert_keys)(const uniform uint32 keys[], uniform uint64 slots[], uniform uint32 multiplier,
                                    uniform int bits, uniform int first, uniform int count) {
  const uniform uint32 mask = ((uniform uint32)1 << bits) - 1;
  foreach (i = first ... first + count) {
    const uint32 key = keys[i];
    uint32 place = key * multiplier >> (32 - bits);
    // The swaps are made one lane at a time, so their cache misses would not overlap.
    prefetch_l1(&slots[place]);
    while (atomic_compare_exchange_global(&slots[place], (varying uint64)0, (uint64)i << 32 | key) != 0) {
      place = (place + 1) & mask;
    }
  }
}

// One pass of a radix sort. It counts each part's digits, scans the counts, and moves each part's keys.
#pragma once

#include "algorithms/algorithms.hpp"

namespace isokern::algorithms {

inline constexpr int digit_bits = 8, digit_count = 1 << digit_bits;

struct RadixPass {
  std::uint64_t length() const { return from[0].length(); }

  Type key_type;
  bool descending;
  unsigned shift;
  const Columns &from, &to;
};

// A pass as its kernels see it. `counts` is by digit, and then by part.
class RadixArguments {
 public:
  RadixArguments(Launch& launch, const RadixPass& pass, const TypedArray& counts);

  // A key is its bits, as an unsigned integer.
  AnyValue key(const Index& place) const { return (*from_[0]).number(place); }
  Value<int> digit_of(const AnyValue& key) const;
  void set_count(const Index& digit, const Index& part, const AnyValue& count) const;
  // Once the counts have been scanned: where the part's first key with this digit goes.
  AnyValue start(const Index& digit, const Index& part) const;
  void move(const AnyValue& key, const Index& from, const Index& to) const;

  Type counter() const { return counts_.layout.fields[0].type; }
  Index length() const { return *length_; }

 private:
  Type key_type_;
  bool descending_;
  Launch::NumberArgument shift_;
  Launch::IndexArgument length_, parts_;
  Launch::ArrayArgument counts_;
  std::vector<Launch::ArrayArgument> from_, to_;
};

// Runs both kernels through `run`, which is told which one it is, and scans the counts between them.
void count_then_move(const RadixPass& pass, std::uint64_t parts,
                     const std::function<void(Launch&, const RadixArguments&, bool moves)>& run);

// For a GPU with native warps: a group sorts a tile in shared memory, so that its stores are to adjacent
// places.
void pass_in_tiles(const RadixPass& pass);
// For the rest: an item works through a chunk, with counters of its own.
void pass_in_chunks(const RadixPass& pass);

}  // namespace isokern::algorithms

// The algorithms, as c/algorithms.h describes them. Each has the file of its name.
#pragma once

#include "algorithms/evaluate.hpp"
#include "algorithms/formula.hpp"
#include "isokern/c/algorithms.h"

namespace isokern::algorithms {

// An index into Extents, or none for all the elements.
using Axis = std::optional<unsigned>;

TypedArray reduce(const Expression& input, Axis axis, const Operator& op,
                  const Expression* initial = nullptr);
// A whole array, or a long last axis, goes in tiles. Each column is folded from the top, and then the
// columns.
struct ReductionTile {
  static constexpr int columns = 256, size = 32 * columns;
};
// One pass over some elements: the total of each tile, counted from `first`.
TypedArray reduce_tiles(const Expression& input, std::uint64_t first, std::uint64_t count,
                        const Operator& op);
TypedArray summarise(const Expression& input, Axis axis, ik_summary summary);

// Traces what becomes of the total up to and including an element.
using ScanOutput = std::function<void(const Index& place, const Tuple& total)>;
void scan(const Expression& input, const Operator& op, const std::function<ScanOutput(Launch&)>& bind_output);
// The target may be the array that the input borrows.
void inclusive_scan(const Expression& input, const Operator& op, const TypedArray& target);
TypedArray exclusive_scan(const Expression& input, const Operator& op, const Expression& initial);

// An array for each of the inputs, which are the keys and then any values.
using Columns = std::vector<TypedArray>;
Columns radix_sort(const std::vector<Expression>& inputs, bool descending);
Columns merge_sort(const std::vector<Expression>& inputs, const UserFunction& less);
// Calls pass(number, from, to) so many times, between two buffers, and gives the last `to`.
Columns run_passes(const std::vector<Expression>& inputs, unsigned count,
                   const std::function<void(unsigned, const Columns&, const Columns&)>& pass);

TypedArray compact(const Expression& values, const Expression& keep);
Columns reduce_by_key(const Expression& keys, const Expression& values, const Operator& op);

// Waits for the device, and throws unless each is an index of so many elements.
void check_indices(const Expression& indices, std::uint64_t length);
void scatter(const ik_array& target, const Expression& indices, const Expression& values);

TypedArray histogram(const Expression& input, std::uint64_t bins, double low, double high);
TypedArray matmul(const Expression& a, const Expression& b);
TypedArray fft(const Expression& input, bool inverse);

// The narrower type that can count so many.
inline Type counter_type(std::uint64_t count) { return count <= UINT32_MAX ? Type::u32 : Type::u64; }

}  // namespace isokern::algorithms

// Each pass merges pairs of sorted runs. An item searches for where its share of the result starts, then
// merges it.
#include <algorithm>

#include "algorithms/algorithms.hpp"

namespace isokern::algorithms {
namespace {

constexpr std::uint64_t largest_share = 16;

void merge_runs(std::uint64_t run_length, const UserFunction& less, const Columns& from, const Columns& to) {
  Launch launch("sort_merge");
  launch.fix(less.name());
  const std::uint64_t share_size = std::min(2 * run_length, largest_share);
  const auto length = launch.index(from[0].length()), run = launch.index(run_length),
             share = launch.index(share_size);
  std::vector<Launch::ArrayArgument> in, out;
  for (std::size_t i = 0; i < from.size(); ++i) {
    in.push_back(launch.array(from[i]));
    out.push_back(launch.array(to[i]));
  }
  launch.over_items(divide_up(from[0].length(), share_size), [&] {
    const auto is_before = [&](const Index& a, const Index& b) {
      return less(joined((*in[0])[a], (*in[0])[b]))[0].as<bool>();
    };
    const Index first = index() * *share, left = first & -(2 * *run);
    const Index right = min(left + *run, *length), end = min(right + *run, *length);

    // The place in the left run at `first`. The right run gives the rest of what comes before.
    Index a = max(left, first - (end - right)), limit = min(first, right);
    loop_while([&] { return a < limit; },
               [&] {
                 const Index middle = (a + limit) >> 1;
                 when(is_before(right + (first - middle) - 1, middle), [&] {
                   limit = middle;
                 }).otherwise([&] { a = middle + 1; });
               });
    Index b = right + (first - a);
    for (const Index place : range(first, min(first + *share, end))) {
      Condition takes_right = a == right;
      when(a < right && b < end, [&] { takes_right = is_before(b, a); });
      const Index taken = select(takes_right, b, a);
      for (std::size_t i = 0; i < in.size(); ++i) (*out[i]).store(place, (*in[i])[taken]);
      a += cast<int>(!takes_right);
      b += cast<int>(takes_right);
    }
  });
}

}  // namespace

Columns merge_sort(const std::vector<Expression>& inputs, const UserFunction& less) {
  const auto passes = static_cast<unsigned>(std::countr_zero(std::bit_ceil(inputs[0].size())));
  return run_passes(inputs, passes, [&](unsigned number, const Columns& from, const Columns& to) {
    merge_runs(std::uint64_t{1} << number, less, from, to);
  });
}

}  // namespace isokern::algorithms

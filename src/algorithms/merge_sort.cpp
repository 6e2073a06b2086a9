// Each pass merges pairs of sorted runs. An item searches for where its share of the result starts, then
// merges it.
#include <algorithm>

#include "algorithms/algorithms.hpp"

namespace isokern::algorithms {
namespace {

constexpr std::uint64_t largest_share = 16;

void merge_runs(std::uint64_t run_length, const UserFunction& less, const Columns& from, const Columns& to,
                const TypedArray& faults) {
  Launch launch("sort_merge");
  launch.fix(less.name());
  const std::uint64_t share_size = std::min(2 * run_length, largest_share);
  const auto length = launch.index(from[0].length()), run = launch.index(run_length),
             share = launch.index(share_size);
  const auto fault = launch.array(faults);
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

    // How far the left run has got at a place in the result. The right run gives the rest of what comes
    // before.
    const auto search = [&](const Index& place) {
      Index low = max(left, place - (end - right)), high = min(place, right);
      loop_while([&] { return low < high; },
                 [&] {
                   const Index middle = (low + high) >> 1;
                   when(is_before(right + (place - middle) - 1, middle), [&] {
                     high = middle;
                   }).otherwise([&] { low = middle + 1; });
                 });
      return low;
    };
    const Index last = min(first + *share, end);
    Index a = search(first);
    Index b = right + (first - a);
    for (const Index place : range(first, last)) {
      Condition takes_right = a == right;
      when(a < right && b < end, [&] { takes_right = is_before(b, a); });
      const Index taken = select(takes_right, b, a);
      for (std::size_t i = 0; i < in.size(); ++i) (*out[i]).store(place, (*in[i])[taken]);
      a += cast<int>(!takes_right);
      b += cast<int>(takes_right);
    }
    // Shares that do not meet would lose some elements, and repeat others.
    when(a != search(last), [&] { (*fault).store(0, {Index(1)}); });
  });
}

}  // namespace

Columns merge_sort(const std::vector<Expression>& inputs, const UserFunction& less) {
  const auto passes = static_cast<unsigned>(std::countr_zero(std::bit_ceil(inputs[0].size())));
  const TypedArray faults = TypedArray::zeros(Layout::of({Type::i64}), 1);
  Columns sorted = run_passes(inputs, passes, [&](unsigned number, const Columns& from, const Columns& to) {
    merge_runs(std::uint64_t{1} << number, less, from, to, faults);
  });
  if (faults.read_integers()[0] != 0)
    refuse("the comparison contradicts itself, as `<` does on NaNs; it must be a strict weak order");
  return sorted;
}

}  // namespace isokern::algorithms

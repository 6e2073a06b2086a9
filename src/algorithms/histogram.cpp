#include <cmath>

#include "algorithms/algorithms.hpp"
#include "platform/processor.hpp"

namespace isokern::algorithms {
namespace {

constexpr std::int64_t per_group = 1 << 15;
constexpr std::uint64_t most_shared_bins = 4096;

// The bin of each element, or -1. Multiplying first puts a whole number that lies on an edge above it.
Expression find_bins(const Expression& input, std::uint64_t bins, double low, double high) {
  const Type given = input.layout.number_type("the elements of a histogram");
  const platform::IeeeFloatMode mode;
  const double span = high - low, reach = span * static_cast<double>(bins);
  if (!(low < high) || !std::isfinite(reach)) refuse("a histogram needs low < high, a finite distance apart");
  const Expression first = Expression::of_number(low), limit = Expression::of_number(high),
                   count = Expression::of_number(bins);
  const auto is_float_too = [](double x) { return std::abs(x) < 0x1p100 && static_cast<float>(x) == x; };
  const Type real = given == Type::f32 && bins <= 1 << 16 && is_float_too(low) && is_float_too(high)
                        ? Type::f32
                        : Type::f64;

  const Expression scaled = apply("mul", real, {apply("sub", real, {input, first}), count});
  const Expression bin = apply("div", real, {scaled, Expression::of_number(span).converted(real)});
  const Expression is_inside =
      apply("and", Type::boolean, {apply("le", real, {first, input}), apply("lt", real, {input, limit})});
  const Expression clamped = apply("min", Type::i32, {bin, Expression::of_number(bins - 1)});
  return apply("select", Type::i32, {is_inside, clamped, Expression::of_number(-1)});
}

}  // namespace

TypedArray histogram(const Expression& input, std::uint64_t bins, double low, double high) {
  if (bins == 0 || bins > INT32_MAX)
    refuse("a histogram needs from 1 to 2^31 - 1 bins, and was given $", bins);
  Launch launch("histogram");
  Formula bin_of(find_bins(input, bins, low, high));
  bin_of.bind(launch);
  TypedArray counts = TypedArray::zeros(Layout::of({Type::i64}), bins);
  const auto out = launch.array(counts);
  const auto length = launch.index(input.size()), bin_count = launch.index(bins);
  if (launch.fix(bins > most_shared_bins)) {
    launch.over_items(input.size(), [&] {
      const Value<int> bin = bin_of(index())[0].as<int>();
      when(bin >= 0, [&] { atomic_add((*out).ref<std::int64_t>(bin), 1); });
    });
    return counts;
  }

  // One vector reads memory in order, and a GPU needs several loads under way.
  const Hardware hardware = Hardware::current();
  const int items = launch.fix(hardware.is_cpu_compiler ? warp_size : 256),
            at_once = launch.fix(hardware.is_gpu ? 4 : 1);

  launch.over_groups(divide_up(input.size(), per_group), items, [&] {
    const View<std::uint32_t> of_group = shared<std::uint32_t, most_shared_bins>();
    const auto for_each_below = [&](const Index& limit, const std::function<void(const Index&)>& visit) {
      for (const Index row : range((limit + items - 1) / items)) {
        const Index place = row * items + local_index();
        when(place < limit, [&] { visit(place); });
      }
    };
    for_each_below(*bin_count, [&](const Index& bin) { of_group[bin] = 0U; });
    barrier();
    const Index first = group_index() * per_group;
    for (const Index row : range(0, min(*length - first, per_group), items * at_once)) {
      std::vector<Value<int>> found(at_once);
      for (int k = 0; k < at_once; ++k) {
        const Index place = first + row + k * items + local_index();
        found[k] = select(place < *length, bin_of(min(place, *length - 1))[0].as<int>(), -1);
      }
      for (const Value<int>& bin : found) when(bin >= 0, [&] { atomic_add(of_group[bin], 1); });
    }
    barrier();
    for_each_below(*bin_count, [&](const Index& bin) {
      when(of_group[bin] != 0U, [&] { atomic_add((*out).ref<std::int64_t>(bin), of_group[bin]); });
    });
  });
  return counts;
}

}  // namespace isokern::algorithms

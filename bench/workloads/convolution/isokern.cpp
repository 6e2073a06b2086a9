#include <algorithm>

#include "harness/data.hpp"
#include "workloads/convolution/job.hpp"

namespace bench::convolution {
ISOKERN_STRUCT(Filter, weights);
}

namespace bench::convolution {
namespace {

void kernel(ik::View<const std::uint8_t, 2> in, ik::View<std::uint8_t, 2> out, ik::Value<Filter> filter) {
  auto [y, x] = ik::index<2>();
  ik::Value<int> sum = 128;
  for (int dy = 0; dy < taps; ++dy) {
    for (int dx = 0; dx < taps; ++dx) sum += filter.weights[dy * taps + dx] * in(y + dy, x + dx);
  }
  out(y, x) = ik::cast<std::uint8_t>(ik::clamp(sum >> 8, 0, 255));
}

void enter(Contest& contest) {
  const std::size_t side = contest.side(), pitch = side + margin;
  // Some weights are negative, so sums leave a byte's range at both ends.
  Filter filter{};
  for (int k = 0; k < taps * taps; ++k)
    filter.weights[k] = static_cast<std::int8_t>(Uniform<int>{1, -70, 90}(k));
  const auto pixel = [](std::size_t i) { return static_cast<std::uint8_t>(random_bits(2, i)); };
  const Input<std::uint8_t, 2> in(contest, {pitch, pitch}, pixel);
  const std::vector<std::uint8_t> host = in.array.to_vector();
  Output<std::uint8_t, 2> out(contest, {side, side}, {}, [&](std::size_t i) {
    const std::uint8_t* corner = &host[i / side * pitch + i % side];
    int sum = 128;
    for (int k = 0; k < taps * taps; ++k) sum += filter.weights[k] * corner[k / taps * pitch + k % taps];
    return std::clamp(sum >> 8, 0, 255);
  });

  contest.add_isokern({&out}, kernel, {side, side}, in.array, out.array, filter);
  contest.add_peers({&out}, Job{in.peer(), out.peer(), filter, static_cast<int>(side)});
  contest.run();
}

const bool added = add_workload({"convolution", enter, comparisons_with_every_peer()});

}  // namespace
}  // namespace bench::convolution

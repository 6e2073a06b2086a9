#include "harness/data.hpp"
#include "harness/imported.hpp"
#include "workloads/triad/job.hpp"
#include "workloads/triad/kernel.hpp"

namespace bench::triad {
namespace {

void enter(Contest& contest) {
  const auto items = static_cast<int>(contest.items());
  const float scale = 0.7f;
  const Uniform<float> random_b{1, -1, 1}, random_c{2, -1, 1};
  const Input<float> b(contest, items, random_b), c(contest, items, random_c);
  Output<float> a(contest, items, {1e-6}, [&](std::size_t i) { return random_b(i) + scale * random_c(i); });

  contest.add_isokern({&a}, kernel, items, a.array, b.array, c.array, scale);
  using Imported = void(float*, const float*, const float*, float, int);
  add_imported<Imported>(contest, {&a}, "triad", "one_item", one_item_each(items), a.array, b.array, c.array,
                         scale, items);
  add_imported<Imported>(contest, {&a}, "triad", "grid_stride", striding(), a.array, b.array, c.array, scale,
                         items);
  contest.add_peers({&a}, Job{a.peer(), b.peer(), c.peer(), scale, items});

  std::optional<Output<float>> copy;
  if (contest.involves(Rival::device_copy)) {
    copy.emplace(contest, items, Tolerance{}, random_b);
    // It moves two arrays to the triad's three.
    contest.add_peers({&*copy}, CopyJob{copy->peer(), b.peer(), items}, 2.0 / 3);
  }
  contest.run();
}

const bool added = add_workload({"triad",
                                 enter,
                                 {{"cuda", ik::FloatMode::fused, Rival::device_copy, 0.99},
                                  {"cuda", ik::FloatMode::fused, Rival::nvcc},
                                  {"cpu", ik::FloatMode::fused, Rival::vectorised, 0.9},
                                  {"interp", ik::FloatMode::fused, Rival::plain_libm}}});

}  // namespace
}  // namespace bench::triad

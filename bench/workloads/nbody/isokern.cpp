#include "harness/data.hpp"
#include "harness/imported.hpp"
#include "kernels/nbody.hpp"
#include "workloads/nbody/job.hpp"

namespace bench::nbody {
namespace {

namespace example = examples::nbody;
using example::Body;
static_assert(group_size == example::group_size && softening == example::softening);

double pull_along(float Body::* axis, const Body& self, std::span<const Body> bodies) {
  double sum = 0;
  for (const Body& other : bodies) {
    const double dx = other.x - self.x, dy = other.y - self.y, dz = other.z - self.z;
    const double square = softening + dx * dx + dy * dy + dz * dz;
    sum += (other.*axis - self.*axis) * other.mass / (square * std::sqrt(square));
  }
  return sum;
}

void enter(Contest& contest) {
  const std::size_t count = contest.side() * (contest.at_gpu_size() ? 16 : 2);
  const Uniform<float> x{1, 0, 1}, y{2, 0, 1}, z{3, 0, 1}, mass{4, 0, 1 / static_cast<double>(count)};
  const Input<Body> bodies(contest, count, [&](std::size_t i) { return Body{x(i), y(i), z(i), mass(i)}; });
  const auto host = bodies.array.to_vector();
  const Tolerance tolerance{.error = 2e-4, .one_in = contest.at_gpu_size() ? 251U : 1U};
  Output<float, 2> acceleration(contest, {count, 3}, tolerance, [&](std::size_t i) {
    return pull_along(std::array{&Body::x, &Body::y, &Body::z}[i % 3], host[i / 3], host);
  });

  contest.add_isokern({&acceleration}, example::accelerate, ik::groups(count / group_size, group_size),
                      bodies.array, acceleration.array);
  const auto body_count = static_cast<int>(count);
  add_imported<void(const Body*, float*, int)>(contest, {&acceleration}, "nbody", "kernel",
                                               ik::groups(count / group_size, group_size), bodies.array,
                                               acceleration.array, body_count);
  contest.add_peers({&acceleration}, Job{bodies.peer(), acceleration.peer(), body_count});
  contest.run();
}

const bool added = add_workload({"nbody", enter, cooperative_comparisons()});

}  // namespace
}  // namespace bench::nbody

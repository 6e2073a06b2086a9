#include "harness/data.hpp"
#include "workloads/ray_tracer/formula.hpp"
#include "workloads/ray_tracer/job.hpp"

namespace bench::ray_tracer {
namespace {

using Vec = ik::Vec3<float>;

struct alignas(16) Sphere {
  Vec centre;
  float radius;
  Vec colour;
  float mirror;
};
ISOKERN_STRUCT(Sphere, centre, radius, colour, mirror);

struct Ray {
  Vec origin, direction;
};
ISOKERN_STRUCT(Ray, origin, direction);

// Zero for a miss.
ik::Value<float> distance_to(const ik::Value<Sphere>& sphere, const ik::Value<Ray>& ray) {
  auto offset = sphere.centre - ray.origin;
  auto along = ik::dot(offset, ray.direction);
  auto inside = along * along - ik::dot(offset, offset) + sphere.radius * sphere.radius;
  ik::Value<float> distance = 0;
  ik::when(inside > 0, [&] { distance = along - ik::sqrt(inside); });
  return distance;
}

void kernel(ik::View<const Sphere> spheres, ik::View<float, 3> image, ik::Value<float> pixel) {
  const Vec light{light_x, light_y, light_z};
  auto [row, column] = ik::index<2>();
  const auto count = ik::cast<int>(spheres.size());
  ik::Value<Ray> ray;
  ray.direction = {column * pixel - 0.5f, 0.5f - row * pixel, 1};
  ray.direction = 1 / ik::length(ray.direction) * ray.direction;
  ik::Value<Vec> colour;
  ik::Value<float> weight = 1;
  for ([[maybe_unused]] auto bounce : ik::range(bounces)) {
    ik::Value<float> distance = horizon;
    ik::Value<int> hit = -1;
    for (auto k : ik::range(count)) {
      auto found = distance_to(spheres[k], ray);
      ik::when(found > nearest && found < distance, [&] {
        distance = found;
        hit = k;
      });
    }
    if (ik::break_if(hit < 0)) break;
    ik::Value<Sphere> sphere = spheres[hit];
    ray.origin += distance * ray.direction;
    auto normal = 1 / sphere.radius * (ray.origin - sphere.centre);
    auto lit = ik::max(ik::dot(normal, light), 0.0f);
    for (auto k : ik::range(count)) {
      if (ik::break_if(lit <= 0)) break;
      ik::when(distance_to(spheres[k], {ray.origin, light}) > nearest, [&] { lit = 0; });
    }
    colour += weight * (1 - sphere.mirror) * (ambient + lit) * sphere.colour;
    weight *= sphere.mirror;
    ray.direction -= 2 * ik::dot(ray.direction, normal) * normal;
  }
  colour += weight * Vec{sky, sky, sky};
  image(row, column, 0) = colour.x;
  image(row, column, 1) = colour.y;
  image(row, column, 2) = colour.z;
}

Sphere random_sphere(std::size_t i) {
  const auto draw = [&](std::uint64_t seed, double low, double high) {
    return Uniform<float>{seed, low, high}(i);
  };
  return {{draw(1, -3, 3), draw(2, -3, 3), draw(3, 5, 9)},
          draw(4, 0.4, 1),
          {draw(5, 0, 1), draw(6, 0, 1), draw(7, 0, 1)},
          draw(8, 0.1, 0.7)};
}

void enter(Contest& contest) {
  constexpr int count = 32;
  const auto side = static_cast<int>(contest.side() / 2);
  const float pixel = 1 / static_cast<float>(side);
  const Input<Sphere> spheres(contest, count, random_sphere);
  std::array<plain::Sphere, count> scene{};
  for (int k = 0; k < count; ++k) scene[k] = std::bit_cast<plain::Sphere>(random_sphere(k));
  // Whether a grazing ray hits turns on the last bit. That may spoil 1 in 200 of the elements compared.
  constexpr std::size_t one_in = 7;
  Output<float, 3> image(contest, {side, side, 3}, {2e-3, 0.005 / one_in, one_in}, [&](std::size_t i) {
    const auto place = static_cast<int>(i / 3);
    const plain::Vec colour = plain::trace(scene.data(), count, place / side, place % side, pixel);
    return std::array{colour.x, colour.y, colour.z}[i % 3];
  });

  contest.add_isokern({&image}, kernel, {side, side}, spheres.array, image.array, pixel);
  contest.add_peers({&image}, Job{spheres.peer(), image.peer(), count, side});
  contest.run();
}

const bool added = add_workload({"ray_tracer", enter, comparisons_with_every_peer()});

}  // namespace
}  // namespace bench::ray_tracer

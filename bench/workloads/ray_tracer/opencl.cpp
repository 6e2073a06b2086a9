#include "peers/opencl.hpp"
#include "workloads/ray_tracer/job.hpp"

namespace bench::ray_tracer {
namespace {

// Not float3, which has four parts, and would keep a driver for CPUs from vectorising across items.
constexpr const char* source = R"(
typedef struct { float x, y, z; } Vec;
typedef struct { Vec centre; float radius; Vec colour; float mirror; } Sphere;

Vec scaled(float s, Vec a) { return (Vec){s * a.x, s * a.y, s * a.z}; }
Vec moved(Vec a, float s, Vec b) { return (Vec){a.x + s * b.x, a.y + s * b.y, a.z + s * b.z}; }
float inner(Vec a, Vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

float distance_to(Sphere sphere, Vec origin, Vec direction) {
  const Vec offset = moved(sphere.centre, -1, origin);
  const float along = inner(offset, direction);
  const float inside = along * along - inner(offset, offset) + sphere.radius * sphere.radius;
  return inside > 0 ? along - sqrt(inside) : 0;
}

__kernel void peer(__global const Sphere* restrict spheres, __global Vec* restrict image, int count, float pixel) {
  const int column = get_global_id(0), row = get_global_id(1);
  const Vec light = {LIGHT_X, LIGHT_Y, LIGHT_Z};
  Vec origin = {0, 0, 0}, colour = {0, 0, 0}, direction = {column * pixel - 0.5f, 0.5f - row * pixel, 1};
  direction = scaled(1 / sqrt(inner(direction, direction)), direction);
  float weight = 1;
  for (int bounce = 0; bounce < BOUNCES; ++bounce) {
    float closest = HORIZON;
    int hit = -1;
    for (int k = 0; k < count; ++k) {
      const float found = distance_to(spheres[k], origin, direction);
      if (found > NEAREST && found < closest) {
        closest = found;
        hit = k;
      }
    }
    if (hit < 0) break;
    const Sphere sphere = spheres[hit];
    origin = moved(origin, closest, direction);
    const Vec normal = scaled(1 / sphere.radius, moved(origin, -1, sphere.centre));
    float lit = fmax(inner(normal, light), 0);
    for (int k = 0; k < count && lit > 0; ++k) {
      if (distance_to(spheres[k], origin, light) > NEAREST) lit = 0;
    }
    colour = moved(colour, weight * (1 - sphere.mirror) * (AMBIENT + lit), sphere.colour);
    weight *= sphere.mirror;
    direction = moved(direction, -2 * inner(direction, normal), normal);
  }
  image[row * get_global_size(0) + column] = moved(colour, weight, (Vec){SKY, SKY, SKY});
})";

void launch(const Job& job) {
  using opencl::define;
  static const std::string text = define("BOUNCES", bounces) + define("NEAREST", nearest) +
                                  define("HORIZON", horizon) + define("AMBIENT", ambient) +
                                  define("SKY", sky) + define("LIGHT_X", light_x) +
                                  define("LIGHT_Y", light_y) + define("LIGHT_Z", light_z) + source;
  opencl::launch(text, opencl::Loops::as_written, {{job.side / 8, job.side / 16}, {8, 16}}, job.spheres,
                 job.image, job.count, 1 / static_cast<float>(job.side));
}

const bool added = add_peer(PEER_LABEL, PEER_RIVAL, launch);

}  // namespace
}  // namespace bench::ray_tracer

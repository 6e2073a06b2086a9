// For g++ and nvcc.
#pragma once

#include <cmath>

#include "peers/peer.hpp"
#include "workloads/ray_tracer/job.hpp"

namespace bench::ray_tracer::plain {

struct Vec {
  float x, y, z;
};

struct alignas(16) Sphere {
  Vec centre;
  float radius;
  Vec colour;
  float mirror;
};

PEER_FUNCTION Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
PEER_FUNCTION Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
PEER_FUNCTION Vec operator*(float s, Vec a) { return {s * a.x, s * a.y, s * a.z}; }
PEER_FUNCTION float dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

PEER_FUNCTION float distance_to(const Sphere& sphere, Vec origin, Vec direction) {
  const Vec offset = sphere.centre - origin;
  const float along = dot(offset, direction);
  const float inside = along * along - dot(offset, offset) + sphere.radius * sphere.radius;
  return inside > 0 ? along - sqrtf(inside) : 0;
}

PEER_FUNCTION Vec trace(const Sphere* __restrict__ spheres, int count, int row, int column, float pixel) {
  const Vec light{light_x, light_y, light_z};
  Vec origin{}, colour{};
  Vec direction{static_cast<float>(column) * pixel - 0.5f, 0.5f - static_cast<float>(row) * pixel, 1};
  direction = 1 / sqrtf(dot(direction, direction)) * direction;
  float weight = 1;
  for (int bounce = 0; bounce < bounces; ++bounce) {
    float distance = horizon;
    int hit = -1;
    for (int k = 0; k < count; ++k) {
      const float found = distance_to(spheres[k], origin, direction);
      if (found > nearest && found < distance) {
        distance = found;
        hit = k;
      }
    }
    if (hit < 0) break;
    const Sphere sphere = spheres[hit];
    origin = origin + distance * direction;
    const Vec normal = 1 / sphere.radius * (origin - sphere.centre);
    float lit = fmaxf(dot(normal, light), 0);
    for (int k = 0; k < count && lit > 0; ++k) {
      if (distance_to(spheres[k], origin, light) > nearest) lit = 0;
    }
    colour = colour + weight * (1 - sphere.mirror) * (ambient + lit) * sphere.colour;
    weight *= sphere.mirror;
    direction = direction - 2 * dot(direction, normal) * normal;
  }
  return colour + weight * Vec{sky, sky, sky};
}

}  // namespace bench::ray_tracer::plain

#include "peers/variant.h"

// As in job.hpp.
static const uniform int bounces = 3;
static const uniform float nearest = 1e-2f, horizon = 1e9f, ambient = 0.2f, sky = 0.5f;

typedef float<3> Vec;

// Not Vec, which is padded in memory.
struct Sphere {
  float x, y, z, radius, red, green, blue, mirror;
};

static inline Vec vec(float x, float y, float z) {
  const Vec result = {x, y, z};
  return result;
}

static inline float dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

static inline float distance_to(const uniform Sphere& sphere, Vec origin, Vec direction) {
  const Vec offset = vec(sphere.x, sphere.y, sphere.z) - origin;
  const float along = dot(offset, direction);
  const float inside = along * along - dot(offset, offset) + sphere.radius * sphere.radius;
  if (!any(inside > 0)) return 0;
  return inside > 0 ? along - sqrt(inside) : 0;
}

export void IN_VARIANT(trace_row)(const uniform Sphere spheres[], uniform int count, uniform float image[],
                                  uniform int row, uniform int side) {
  const Vec light = vec(0.48f, 0.8f, -0.36f);
  const uniform float pixel = 1.0f / side;
  for (uniform int first = 0; first < side; first += programCount) {
    Vec origin = 0, colour = 0, direction = vec((first + programIndex) * pixel - 0.5f, 0.5f - row * pixel, 1);
    direction = direction * (1 / sqrt(dot(direction, direction)));
    float weight = 1;
    for (uniform int bounce = 0; bounce < bounces; ++bounce) {
      float distance = horizon;
      int hit = -1;
      for (uniform int k = 0; k < count; ++k) {
        const float found = distance_to(spheres[k], origin, direction);
        if (and(found > nearest, found < distance)) {
          distance = found;
          hit = k;
        }
      }
      if (hit < 0) break;
      const Sphere sphere = spheres[hit];
      origin = origin + direction * distance;
      const Vec normal = (origin - vec(sphere.x, sphere.y, sphere.z)) * (1 / sphere.radius);
      float lit = max(dot(normal, light), 0.0f);
      for (uniform int k = 0; k < count && any(lit > 0); ++k) {
        if (distance_to(spheres[k], origin, light) > nearest) lit = 0;
      }
      colour = colour + vec(sphere.red, sphere.green, sphere.blue) * (weight * (1 - sphere.mirror) * (ambient + lit));
      weight *= sphere.mirror;
      direction = direction - normal * (2 * dot(direction, normal));
    }
    colour = colour + weight * sky;
    soa_to_aos3(colour.x, colour.y, colour.z, image + 3 * (row * side + first));
  }
}

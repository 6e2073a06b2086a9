// Mirrored spheres under one distant light, with shadows. A ray bounces until it misses, three times at most.
#pragma once

namespace bench::ray_tracer {

constexpr int bounces = 3;
constexpr float nearest = 1e-2f, horizon = 1e9f;  // a ray ignores what lies outside these
constexpr float ambient = 0.2f, sky = 0.5f;
constexpr float light_x = 0.48f, light_y = 0.8f, light_z = -0.36f;

struct Job {
  const void* spheres;  // centre, radius, colour and the share that it mirrors: 8 floats
  float* image;         // red, green and blue
  int count, side;
};

}  // namespace bench::ray_tracer

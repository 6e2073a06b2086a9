// The pull of gravity on each body from all others. A group fetches them a tile at a time.
#pragma once

#include <isokern/isokern.hpp>

namespace examples::nbody {

namespace ik = isokern;

constexpr int group_size = 256;
constexpr float softening = 0.01f;  // keeps close pairs, and a body and itself, finite

struct alignas(16) Body {
  float x, y, z, mass;
};
ISOKERN_STRUCT(Body, x, y, z, mass);

// One item for each body. They come in whole groups.
inline void accelerate(ik::View<const Body> bodies, ik::View<float, 2> acceleration) {
  auto tile = ik::shared<Body, group_size>();
  auto i = ik::index(), local = ik::local_index();
  ik::Value<Body> self = bodies[i];
  ik::Value<float> ax = 0, ay = 0, az = 0;
  for (auto first : ik::range(0, bodies.size(), group_size)) {
    tile[local] = bodies[first + local];
    ik::barrier();
    for (auto k : ik::range(group_size)) {
      ik::Value<Body> other = tile[k];
      auto dx = other.x - self.x, dy = other.y - self.y, dz = other.z - self.z;
      auto inverse = 1 / ik::sqrt(softening + dx * dx + dy * dy + dz * dz);
      auto pull = other.mass * inverse * inverse * inverse;
      ax += dx * pull;
      ay += dy * pull;
      az += dz * pull;
    }
    ik::barrier();
  }
  acceleration(i, 0) = ax;
  acceleration(i, 1) = ay;
  acceleration(i, 2) = az;
}

}  // namespace examples::nbody

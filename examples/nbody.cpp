// Finds the accelerations in a random cloud of bodies, and checks them on the host.
#include "kernels/nbody.hpp"

#include <cmath>
#include <cstdio>
#include <random>
#include <stdexcept>
#include <vector>

using namespace examples::nbody;

int main() try {
  constexpr int count = 8 * group_size;
  std::mt19937 random;
  std::uniform_real_distribution<float> unit;
  std::vector<Body> cloud(count);
  for (Body& body : cloud) body = {unit(random), unit(random), unit(random), unit(random) / count};

  const ik::Array<Body> bodies(cloud);
  ik::Array<float, 2> acceleration({count, 3});
  const ik::Kernel kernel = accelerate;
  kernel.launch(ik::groups(count / group_size, group_size), bodies, acceleration);

  const auto found = acceleration.read();
  for (int i = 0; i < count; ++i) {
    double ax = 0, ay = 0, az = 0;
    for (const Body& other : cloud) {
      const double dx = other.x - cloud[i].x, dy = other.y - cloud[i].y, dz = other.z - cloud[i].z;
      const double pull = other.mass / std::pow(softening + dx * dx + dy * dy + dz * dz, 1.5);
      ax += dx * pull;
      ay += dy * pull;
      az += dz * pull;
    }
    const bool close = std::hypot(found(i, 0) - ax, found(i, 1) - ay, found(i, 2) - az) < 1e-4;
    if (!close) throw std::runtime_error("an acceleration is wrong");
  }
  std::printf("Accelerated %d bodies on %s.\n", count, ik::default_device().name().c_str());
} catch (const std::exception& error) {
  std::fprintf(stderr, "nbody: %s\n", error.what());
  return 1;
}

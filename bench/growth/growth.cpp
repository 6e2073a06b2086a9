// How a kernel's first launch grows from 2,000 to 20,000 statements, in time and in memory.
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <ctime>
#include <iostream>

#include "isokern/isokern.hpp"

namespace {

namespace ik = isokern;

struct State {
  ik::View<const float> x;
  ik::View<float> y;
  ik::Value<std::int64_t> i = ik::index();
  ik::Value<float> a = x[i], b = x[i + 1];

  void mix(int statements, float c) {
    for (int k = 0; k < statements; ++k) (k % 2 == 0 ? a : b) = a * c + b;
  }
};

// Each writes ten statements, with a constant of their own.
struct Shape {
  const char* name;
  void (*write)(State& state, float c);
};

constexpr std::array shapes{
    Shape{"arithmetic", [](State& s, float c) { s.mix(10, c); }},
    Shape{"accesses",
          [](State& s, float c) {
            for (int k = 0; k < 5; ++k) {
              s.a += s.x[s.i + k] * c;
              s.y[s.i + 64 * k] += s.a;
            }
          }},
    Shape{"branches",
          [](State& s, float c) {
            ik::when(s.a < s.b * c, [&] {
              s.mix(8, c);
              s.y[s.i] = s.a;
            });
          }},
    Shape{"loops",
          [](State& s, float c) {
            for ([[maybe_unused]] auto k : ik::range(ik::cast<int>(s.a) & 3)) s.mix(9, c);
          }},
    Shape{"returns",
          [](State& s, float c) {
            s.mix(9, c);
            ik::return_if(s.a == c);
          }},
    Shape{"barriers",
          [](State& s, float c) {
            const auto slots = ik::dynamic_shared<float>();
            s.mix(6, c);
            slots[ik::local_index()] = s.a;
            ik::barrier();
            s.b = slots[ik::local_index() ^ 1];
            ik::barrier();
          }},
};

double seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

long peak_megabytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss / 1024;
}

void launch(const Shape& shape, int statements) {
  // No cache, ours or a driver's, has seen these constants.
  const float first = 1 + static_cast<float>((std::time(nullptr) + getpid()) % 1000) / 1024;
  const ik::Kernel kernel = [&](ik::View<const float> x, ik::View<float> y) {
    State state{x, y};
    for (int k = 0; k < statements / 10; ++k) shape.write(state, first + static_cast<float>(k) / 65536);
    y[state.i] = state.a + state.b;
  };
  ik::Array<float> x(100), y(400);
  kernel.launch(&shape == &shapes.back() ? ik::groups(1, 64).with_shared_bytes(256) : ik::Grid(64), x, y);
  y.read();
}

// In a process of its own, since a peak never falls.
bool measure(const char* device, const Shape& shape, int statements) {
  std::fflush(stdout);
  if (fork() != 0) {
    int status = 0;
    wait(&status);
    return status == 0;
  }
  try {
    ik::set_default_device(device);
    launch(shape, 10);
    const double start = seconds();
    const long before = peak_megabytes();
    launch(shape, statements);
    std::printf("%8.2f s %5ld MB", seconds() - start, peak_megabytes() - before);
  } catch (const ik::Error& error) {
    std::cerr << error.what() << '\n';
    _exit(1);
  }
  std::fflush(stdout);
  _exit(0);
}

}  // namespace

int main(int count, char** arguments) {
  if (count < 2) std::cerr << "growth: name a device, and if you like a shape\n";
  if (count < 2) return 2;
  std::printf("%-12s%19s%19s\n", "statements", "2,000", "20,000");
  for (const Shape& shape : shapes) {
    if (count > 2 && arguments[2] != std::string_view(shape.name)) continue;
    std::printf("%-12s", shape.name);
    if (!measure(arguments[1], shape, 2000) || !measure(arguments[1], shape, 20000)) return 1;
    std::puts("");
  }
}

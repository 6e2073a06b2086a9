// Launches Black-Scholes twice on the named device. Prints the seconds that each launch took, the bytes of
// the arrays, and the peak resident bytes beyond them and beyond what the device needed to start.
#include <sys/resource.h>
#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <fstream>

#include "workloads/black_scholes/kernel.hpp"
#include "workloads/black_scholes/market.hpp"

namespace bench::black_scholes {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::size_t items = 1 << 22;

double resident_bytes() {
  double total_pages = 0, resident_pages = 0;
  if (!(std::ifstream("/proc/self/statm") >> total_pages >> resident_pages)) {
    throw std::runtime_error("cannot read /proc/self/statm");
  }
  return resident_pages * getpagesize();
}

double peak_resident_bytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<double>(usage.ru_maxrss) * 1024;
}

ik::Array<float> drawn(const Uniform<float>& element) {
  ik::Array<float> array(items);
  const auto host = array.overwrite();
  for (std::size_t i = 0; i < items; ++i) host[i] = element(i);
  return array;
}

void measure(const ik::Device& device) {
  // An array reaches a device only through a kernel that uses it.
  const ik::Kernel move = [](ik::View<const float> from, ik::View<float> to) {
    to[ik::index()] = from[ik::index()];
  };
  ik::Array<float> one{1}, other(1);
  move.launch_on(device, 1, one, other);
  other.read();
  const double device_bytes = resident_bytes();

  const Market<float> market;
  const ik::Array<float> spot = drawn(market.spot), strike = drawn(market.strike),
                         years = drawn(market.years);
  ik::Array<float> calls(items), puts(items);
  move.launch_on(device, items, spot, calls);
  move.launch_on(device, items, strike, puts);
  move.launch_on(device, items, years, puts);
  device.synchronize();

  const auto start = Clock::now();
  const ik::Kernel kernel = price<float>;
  const auto run = [&] {
    kernel.launch_on(device, items, spot, strike, years, market.rate, market.volatility, calls, puts);
    device.synchronize();
    return Clock::now();
  };
  const auto first_end = run(), second_end = run();
  const std::chrono::duration<double> first = first_end - start, second = second_end - first_end;

  const auto found_calls = calls.read(), found_puts = puts.read();
  for (std::size_t i = 0; i < items; i += 61) {
    const Prices<double> expected = market.expected(i);
    if (!(std::abs(found_calls[i] - expected.call) + std::abs(found_puts[i] - expected.put) <=
          market.tolerance)) {
      throw std::runtime_error("option " + std::to_string(i) + " has the wrong price");
    }
  }
  const double array_bytes = 5 * items * sizeof(float);
  std::printf("%g %g %g %g\n", first.count(), second.count(), array_bytes,
              peak_resident_bytes() - device_bytes - array_bytes);
}

}  // namespace
}  // namespace bench::black_scholes

int main(int argc, char** argv) try {
  bench::black_scholes::measure(argc > 1 ? isokern::Device(argv[1]) : isokern::default_device());
} catch (const std::exception& error) {
  std::fprintf(stderr, "isokern_bench_startup: %s\n", error.what());
  return 1;
}

// Prices 16 million European options with one kernel on every device, and shows that the bits agree.
#include <algorithm>
#include <bit>
#include <chrono>
#include <cinttypes>
#include <cmath>
#include <cstdio>
#include <isokern/isokern.hpp>
#include <random>
#include <set>
#include <tuple>
#include <vector>

namespace ik = isokern;
// With these, exp(x) is libm's for a float and Isokern's for an ik::Value<float>.
using std::abs, std::exp, std::log, std::sqrt;

constexpr std::size_t options = 16'000'000;
constexpr float rate = 0.02f, volatility = 0.30f;

// Abramowitz and Stegun, formula 26.2.17.
template <class F>
F normal_cdf(F d) {
  F t = 1 / (1 + 0.2316419f * abs(d));
  F series = t * (0.31938153f + t * (-0.35656378f + t * (1.7814779f + t * (-1.8212560f + t * 1.3302744f))));
  F tail = 0.39894228f * exp(-0.5f * d * d) * series;
  return ik::select(d > 0, 1 - tail, tail);
}

// The prices of a call and a put. F is float on the host and ik::Value<float> in a kernel.
template <class F>
std::pair<F, F> black_scholes(F spot, F strike, F years) {
  F deviation = volatility * sqrt(years);
  F d1 = (log(spot / strike) + (rate + volatility * volatility / 2) * years) / deviation;
  F discounted = strike * exp(-rate * years);
  F call = spot * normal_cdf(d1) - discounted * normal_cdf(d1 - deviation);
  return {call, call - spot + discounted};
}

void price(ik::View<const float> spot, ik::View<const float> strike, ik::View<const float> years,
           ik::View<float> calls, ik::View<float> puts) {
  auto i = ik::index();
  auto [call, put] = black_scholes(spot[i], strike[i], years[i]);
  calls[i] = call;
  puts[i] = put;
}

// Whole hundredths, straight from the generator's bits, so that every machine draws the same numbers.
std::vector<float> draw(std::mt19937& random, unsigned low, unsigned high) {
  std::vector<float> values(options);
  for (float& value : values) value = static_cast<float>(100 * low + random() % (100 * (high - low))) / 100;
  return values;
}

// FNV-1a, a word at a time.
std::uint64_t hash(const ik::Array<float>& values, std::uint64_t state = 0xcbf29ce484222325) {
  for (float value : values.read()) state = (state ^ std::bit_cast<std::uint32_t>(value)) * 0x100000001b3;
  return state;
}

bool agree(const ik::Array<float>& found, const std::vector<float>& expected) {
  return std::ranges::equal(found.read(), expected, [](float a, float b) { return abs(a - b) < 1e-3f; });
}

double milliseconds(const auto& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

int main() try {
  std::mt19937 random(1973);
  const auto spot = draw(random, 20, 200), strike = draw(random, 20, 200), years = draw(random, 1, 10);

  std::vector<float> plain_calls(options), plain_puts(options);
  const double plain = milliseconds([&] {
    for (std::size_t i = 0; i < options; ++i) {
      std::tie(plain_calls[i], plain_puts[i]) = black_scholes(spot[i], strike[i], years[i]);
    }
  });
  std::printf("Black-Scholes, %zu million options. A first run also compiles and uploads.\n\n",
              options / 1'000'000);
  std::printf("device       first run   later runs  speed-up  uploads  downloads  hash\n");
  std::printf("plain loop %24.2f ms %8.1fx\n", plain, 1.0);

  const ik::Kernel kernel = price;
  const ik::Array<float> spots(spot), strikes(strike), terms(years);
  std::set<std::uint64_t> hashes;
  bool right = true;
  for (const ik::Device& device : ik::devices()) {
    ik::Array<float> calls(options), puts(options);
    const auto run = [&] {
      kernel.launch_on(device, options, spots, strikes, terms, calls, puts);
      device.synchronize();
    };
    const ik::CopyCounts before = ik::copy_counts();
    const double first = milliseconds(run);
    const double later = std::min({milliseconds(run), milliseconds(run), milliseconds(run)});
    const std::uint64_t bits = hash(puts, hash(calls));
    const ik::CopyCounts after = ik::copy_counts();

    std::printf("%-10s %8.0f ms %9.2f ms %8.1fx %8" PRIu64 " %10" PRIu64 "  %016" PRIx64 "\n",
                device.name().c_str(), first, later, plain / later, after.uploads - before.uploads,
                after.downloads - before.downloads, bits);
    hashes.insert(bits);
    right = right && agree(calls, plain_calls) && agree(puts, plain_puts);
  }

  std::printf("\n");
  for (const ik::Device& device : ik::all_devices()) {
    const std::string about = device.usable() ? device.description() : "rejected: " + device.reason();
    std::printf("%-10s %s\n", device.name().c_str(), about.c_str());
  }
  if (!right) throw std::runtime_error("a device's prices differ from the plain loop's");
  if (hashes.size() != 1) throw std::runtime_error("the devices did not give the same bits");
  std::printf("\nEvery device gave the same bits.\n");
} catch (const std::exception& error) {
  std::fprintf(stderr, "black_scholes: %s\n", error.what());
  return 1;
}

// Prices a European and an Asian call from a million random paths. Every device prints the same digits.
#include <cstdio>
#include <isokern/isokern.hpp>

namespace ik = isokern;

constexpr std::int64_t paths = 1 << 20;
constexpr int steps = 64;
constexpr float spot = 100, strike = 105, years = 1, rate = 0.02f, volatility = 0.30f;

// What each option pays on one path. The path's number picks its stream, so no generator is stored or shared.
auto payoffs(ik::Value<std::int64_t> path, ik::Value<int> seed) {
  constexpr float step = years / steps;
  ik::Random<ik::Value<float>> random(seed, path);
  ik::Value<float> price = spot, total = 0;
  for ([[maybe_unused]] auto k : ik::range(steps)) {
    price *= ik::exp(random.normal((rate - volatility * volatility / 2) * step, volatility * ik::sqrt(step)));
    total += price;
  }
  return std::pair{ik::max(price - strike, 0), ik::max(total / steps - strike, 0)};
}

int main() try {
  const auto [european, asian] = ik::evaluate(ik::map(payoffs, ik::iota(paths), 2026));
  const double discount = ik::exp(-rate * years);
  const auto report = [&](const char* name, const ik::Array<float>& payoff) {
    const double value = discount * ik::mean(payoff),
                 error = discount * ik::sqrt(ik::variance(payoff) / paths);
    std::printf("%s call on %s: %.6f, with a standard error of %.4f\n", name,
                ik::default_device().name().c_str(), value, error);
    return std::pair{value, error};
  };
  const auto [value, error] = report("European", european);
  report("Asian", asian);

  const double deviation = volatility * ik::sqrt(years),
               d1 = (ik::log(spot / strike) + rate * years) / deviation + deviation / 2;
  const double exact = spot * ik::normal_cdf(d1) - discount * strike * ik::normal_cdf(d1 - deviation);
  std::printf("By Black and Scholes's formula, the European is worth %.4f.\n", exact);
  if (ik::abs(value - exact) > 4 * error) throw std::runtime_error("the estimate is too far from that");
} catch (const std::exception& error) {
  std::fprintf(stderr, "monte_carlo: %s\n", error.what());
  return 1;
}

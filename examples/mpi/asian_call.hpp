#pragma once

#include <isokern/isokern.hpp>

// What an Asian call pays on one random path, discounted. The path's number picks its stream, so it does not
// matter which rank or device runs it.
inline isokern::Value<double> asian_call(isokern::Value<std::int64_t> path) {
  namespace ik = isokern;
  constexpr int steps = 64, seed = 2026;
  constexpr float spot = 100, strike = 105, years = 1, rate = 0.02f, volatility = 0.30f;
  constexpr float step = years / steps, drift = (rate - volatility * volatility / 2) * step;
  ik::Random<ik::Value<float>> random(seed, path);
  ik::Value<float> price = spot, total = 0;
  for ([[maybe_unused]] auto k : ik::range(steps)) {
    price *= ik::exp(random.normal(drift, volatility * ik::sqrt(step)));
    total += price;
  }
  return ik::cast<double>(ik::max(total / steps - strike, 0) * ik::exp(-rate * years));
}

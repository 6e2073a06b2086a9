#include "peers/variant.h"

export void IN_VARIANT(binomial_puts)(const uniform float spot[], const uniform float strikes[],
                                      const uniform float years[], uniform float price[], uniform float rate,
                                      uniform float volatility, uniform int steps, uniform int count) {
  foreach (i = 0 ... count) {
    const float strike = strikes[i], dt = years[i] / steps;
    const float move = volatility * sqrt(dt);
    const float up = exp(move), growth = exp(rate * dt);
    const float down = 1 / up, spacing = up * up;
    const float of_up = (growth - down) / ((up - down) * growth);
    const float of_down = 1 / growth - of_up;
    float lowest = spot[i] * exp(-move * steps);
    float stock = lowest;
    float value[128];
    for (uniform int j = 0; j <= steps; ++j, stock *= spacing) value[j] = max(strike - stock, 0.0f);
    for (uniform int nodes = steps; nodes > 0; --nodes) {
      lowest *= up;
      stock = lowest;
      float below = value[0];
      for (uniform int j = 0; j < nodes; ++j, stock *= spacing) {
        const float above = value[j + 1];
        value[j] = max(strike - stock, of_down * below + of_up * above);
        below = above;
      }
    }
    price[i] = value[0];
  }
}

// For g++ and nvcc. kernel.hpp and formula.isph say the same for Isokern and ISPC.
#pragma once

#include <cmath>

#include "peers/peer.hpp"

namespace bench::black_scholes {

template <class Real>
struct Prices {
  Real call, put;
};

// Abramowitz and Stegun, formula 26.2.17.
template <class Real>
PEER_FUNCTION Real plain_normal_cdf(Real d) {
  const Real b1 = Real(0.319381530), b2 = Real(-0.356563782), b3 = Real(1.781477937), b4 = Real(-1.821255978),
             b5 = Real(1.330274429);
  const Real t = 1 / (1 + Real(0.2316419) * std::abs(d));
  const Real density = Real(0.3989422804014327) * std::exp(Real(-0.5) * d * d);
  const Real tail = density * (t * (b1 + t * (b2 + t * (b3 + t * (b4 + t * b5)))));
  return d > 0 ? 1 - tail : tail;
}

template <class Real>
PEER_FUNCTION Prices<Real> plain_prices(Real spot, Real strike, Real years, Real rate, Real volatility) {
  const Real deviation = volatility * std::sqrt(years);
  const Real d1 =
      (std::log(spot / strike) + (rate + Real(0.5) * volatility * volatility) * years) / deviation;
  const Real n1 = plain_normal_cdf(d1), n2 = plain_normal_cdf(d1 - deviation);
  const Real discounted = strike * std::exp(-rate * years);
  return {spot * n1 - discounted * n2, discounted * (1 - n2) - spot * (1 - n1)};
}

}  // namespace bench::black_scholes

#pragma once

#include <isokern/isokern.hpp>

namespace bench::black_scholes {

namespace ik = isokern;

// These two take values in a kernel, or whole arrays.
template <class Real>
auto normal_cdf(const auto& d) {
  const Real b1 = Real(0.319381530), b2 = Real(-0.356563782), b3 = Real(1.781477937), b4 = Real(-1.821255978),
             b5 = Real(1.330274429);
  auto t = 1 / (1 + Real(0.2316419) * ik::abs(d));
  auto density = Real(0.3989422804014327) * ik::exp(Real(-0.5) * d * d);
  auto tail = density * (t * (b1 + t * (b2 + t * (b3 + t * (b4 + t * b5)))));
  return ik::select(d > 0, 1 - tail, tail);
}

template <class Real>
auto call_and_put(const auto& spot, const auto& strike, const auto& years, const auto& rate,
                  const auto& volatility) {
  auto deviation = volatility * ik::sqrt(years);
  auto d1 = (ik::log(spot / strike) + (rate + Real(0.5) * volatility * volatility) * years) / deviation;
  auto n1 = normal_cdf<Real>(d1), n2 = normal_cdf<Real>(d1 - deviation);
  auto discounted = strike * ik::exp(-rate * years);
  return std::tuple{spot * n1 - discounted * n2, discounted * (1 - n2) - spot * (1 - n1)};
}

template <class Real>
void price(ik::View<const Real> spots, ik::View<const Real> strikes, ik::View<const Real> terms,
           ik::Value<Real> rate, ik::Value<Real> volatility, ik::View<Real> calls, ik::View<Real> puts) {
  auto i = ik::index();
  auto spot = spots[i], strike = strikes[i], years = terms[i];
  std::tie(calls[i], puts[i]) = call_and_put<Real>(spot, strike, years, rate, volatility);
}

}  // namespace bench::black_scholes

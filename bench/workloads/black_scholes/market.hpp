#pragma once

#include "harness/random.hpp"
#include "workloads/black_scholes/formula.hpp"

namespace bench::black_scholes {

// Within these ranges no exponential underflows, which would send libmvec down its scalar path.
template <class Real>
struct Market {
  Uniform<Real> spot{1, 20, 200}, strike{2, 20, 200}, years{3, 1, 10};
  Real rate = Real(0.02), volatility = Real(0.30);
  double tolerance = sizeof(Real) == 4 ? 1e-3 : 1e-11;

  Prices<double> expected(std::size_t i) const {
    return plain_prices<double>(spot(i), strike(i), years(i), rate, volatility);
  }
};

}  // namespace bench::black_scholes

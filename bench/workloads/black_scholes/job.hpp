// The prices of European calls and puts: a logarithm, a root, three exponentials and four divisions each.
#pragma once

namespace bench::black_scholes {

template <class Real>
struct Job {
  const Real *spot, *strike, *years;
  Real rate, volatility;
  Real *calls, *puts;
  int items;
};

}  // namespace bench::black_scholes
